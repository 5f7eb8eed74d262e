"""A scripted analyst of the example brief. It tests plumbing and rules, and says nothing of a real model."""

import re

from tests.example import BRIEF, LIBRARY, starpage

CONTROL = "A ferry operator that keeps a passenger's keys has taken exclusive control of the vehicle"
BURDEN = "The burden of explaining a loss therefore rests on the carrier"
DISSENT = "A commercial shipper who crosses the same strait every week is charged with knowledge"
QUESTION = {
    "question": "Must the ferry explain the loss?",
    "jurisdiction": "W.D. Wash.",
    "facts": ["The driver went aboard and surrendered the keys."],
    "authorities": ["Harlow Ferry Co. v. Quill, 901 F.3d 100 (9th Cir. 2018)"],
}
KEYS = {"statement": "The ferry had the keys.", "status": "stated", "verbatim": "and surrendered the keys"}


def step(citation="c1", verbatim=CONTROL, **changes):
    reply = {"kind": "scope", "statement": "The ferry had control of the truck.", "jurisdiction": "federal"}
    reply |= {"citation": citation, "verbatim": verbatim, "weight": "binding", "facts": []}
    return reply | {"reason": "The court says so.", "confidence": "high"} | changes


def chain(*hops, **changes):
    return {
        "rule": "Under [c1] a carrier in control must explain a loss.",
        "hops": list(hops or [step(facts=[KEYS]), step("c2", BURDEN, kind="duty")]),
        "application": "The ferry took the keys.",
        "conclusion": "The ferry must explain the loss.",
        "precedent": {"citation": "c1", "weight": "binding", "likenesses": ["Keys."], "differences": ["Cargo."]},
        "flip": "The driver kept the keys.",
        "opposing_argument": "It only rented deck space.",
    } | changes


def review(hop, confidence="high", *faults):
    found = [{"kind": kind, "explanation": "It does not follow."} for kind in faults]
    return {"hop": hop, "faults": found, "reason": "Read against the page.", "confidence": confidence}


def approve(request):
    return {"reviews": [review(int(number)) for number in re.findall(r"<number>(\d+)", request.text)]}


class Analyst:
    """Frames one issue for each chain. A chain, `verification` or `framing` may be a Raw."""

    def __init__(self, *chains, verification=approve, framing=None, citations=("c1", "c2", "c3")):
        self.chains = {f"Does point {number} hold?": reply for number, reply in enumerate(chains or [chain()], 1)}
        self.verification = verification
        issue = {"contention": "It does.", "kind": "merits", "jurisdiction": "federal", "citations": list(citations)}
        issues = [issue | {"question": question} for question in self.chains]
        self.framing = framing or {"forum": "W.D. Wash.", "issues": issues, "for_a_specialist": [], "not_analysed": []}

    def __call__(self, request):
        if request.schema["title"] == "Framing":
            return self.framing
        if request.schema["title"] == "Chain":
            return self.chains[request.field("issue")]
        return self.verification(request) if callable(self.verification) else self.verification


def speculating():
    return Analyst(chain(step(confidence="speculative")))


def check_example(out):
    assert starpage("library", "import", LIBRARY, "--offline").status == 0
    assert starpage("check", BRIEF, "--offline", "--out", out).status == 1
