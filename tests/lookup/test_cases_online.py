import datetime
import threading
import time
from dataclasses import replace

import pytest

from starpage.model.citation import Cite, Reference
from starpage.model.source import CaseRecord
from tests.lookup.fakes import MARLOW, OSGOOD, Answer, Case, in_turn, outcome, serve_cap, serve_courtlistener

UNVERIFIED = ("not_found", "warning unverified")
FAILED = ("lookup_failed", "warning unverified")


def f3d(volume, page):
    return [Cite(str(volume), "F.3d", str(page))]


def many(count):
    return [Case(number, "Marlow v. Quist", Cite(str(number), "F.3d", "100"), 101) for number in range(1, count + 1)]


@pytest.mark.parametrize("serve", [serve_cap, serve_courtlistener])
@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({}, ("found",)),
        ({"year": 2001}, ("found", "error wrong_year")),
        ({"court": "ca2"}, ("found", "error wrong_court")),
        ({"case_name": "Pell v. Underhay"}, ("contradicted", "error name_mismatch")),
        ({"case_name": "Pell v. Underhay", "cites": f3d(901, 102)}, ("contradicted", "error no_such_case")),
        ({"cites": f3d(901, 102)}, ("contradicted", "error wrong_cite")),
        ({"cites": f3d(901, 200)}, ("contradicted", "error wrong_cite")),
        # The next case may start on this one's last page, and a gap in a partial volume proves nothing.
        ({"case_name": "Pell v. Underhay", "cites": f3d(901, 104)}, UNVERIFIED),
        ({"case_name": "Pell v. Underhay", "cites": f3d(901, 150)}, UNVERIFIED),
        ({"case_name": "Pell v. Underhay", "cites": f3d(77, 1)}, UNVERIFIED),
    ],
)
def test_either_service_gives_the_same_verdict_and_is_asked_only_once(site, find, serve, changes, expected):
    serve(site, [MARLOW, OSGOOD])
    assert outcome(find(MARLOW.reference(**changes))) == expected
    site.requests.clear()
    assert outcome(find(MARLOW.reference(**changes))) == expected
    assert site.requests == []


def test_courtlistener_is_not_asked_when_cap_has_the_cases(site, find, library):
    serve_cap(site, [MARLOW, OSGOOD])
    lookups = find(MARLOW.reference(), OSGOOD.reference())
    assert [library.source(lookup.source.id).title for lookup in lookups] == [MARLOW.name, OSGOOD.name]
    assert site.asked("/cl") == []
    assert len(site.requests) == len({request.path for request in site.requests})
    assert find.notices == [
        "Citations and names, but no sentence of the document, were sent to the Caselaw Access Project."
    ]


@pytest.mark.parametrize(("given", "searches"), [({}, 0), ({"court": None}, 2)])
def test_courtlistener_alone_costs_one_lookup_and_one_request_a_case(site, find, given, searches):
    cases = many(25)
    serve_courtlistener(site, cases)
    assert {outcome(lookup) for lookup in find(*(case.reference(**given) for case in cases))} == {("found",)}
    assert [len(site.asked(f"/cl/{path}")) for path in ("citation-lookup", "search", "opinions")] == [1, searches, 25]


def test_a_star_page_that_only_begins_with_the_cited_digits_is_no_proof(site, find):
    late = Case(3, "Osgood v. Tarrant", Cite("901", "F.3d", "5"), 7)
    late.filler += "<p>See 12 Ferry L. Rep. *345.</p>"
    serve_courtlistener(site, [late])
    assert outcome(find(MARLOW.reference(cites=f3d(901, 34)))) == UNVERIFIED


@pytest.mark.parametrize("serve", [serve_cap, serve_courtlistener])
def test_an_order_does_not_prove_that_nothing_else_is_on_its_page(site, find, serve):
    serve(site, [replace(OSGOOD, last_page=200, filler="<p>Affirmed.</p>")])
    assert outcome(find(MARLOW.reference(cites=f3d(901, 200)))) == UNVERIFIED


def test_a_namesake_in_the_cache_does_not_end_the_search(site, find):
    later = replace(MARLOW, id=3, cite=Cite("910", "F.3d", "100"), date="2004-11-01")
    serve_courtlistener(site, [MARLOW, later])
    find(MARLOW.reference())
    working = site.pages["/cl/citation-lookup/"]
    site.pages["/cl/citation-lookup/"] = Answer(status=503)
    assert outcome(find(later.reference())) == FAILED
    site.pages["/cl/citation-lookup/"] = working
    assert outcome(find(later.reference())) == ("found",)


def test_a_miss_in_one_place_and_a_failure_in_the_other_is_not_a_miss(site, find, dead_url, monkeypatch):
    monkeypatch.setenv("STARPAGE_CAP_URL", dead_url)
    serve_courtlistener(site, [MARLOW])
    found, missed = find(MARLOW.reference(), OSGOOD.reference())
    assert (outcome(found), outcome(missed)) == (("found",), FAILED)
    assert any("could not be reached" in notice for notice in find.notices)


def test_a_page_that_is_not_a_case_is_a_failure(site, find):
    serve_cap(site, [MARLOW])
    site.pages["/cap/f3d/901/html/0100-01.html"] = "<h1>Checking your browser</h1>"
    assert outcome(find(MARLOW.reference())) == FAILED


def test_text_comes_from_the_second_service_when_the_first_has_only_the_card(site, find):
    serve_cap(site, [MARLOW])
    serve_courtlistener(site, [MARLOW])
    site.pages["/cap/f3d/901/html/0100-01.html"] = Answer(status=500)
    lookup = find(MARLOW.reference())
    assert (outcome(lookup), lookup.source.id) == (("found",), "cl:1")


def test_without_a_token_a_case_is_identified_but_not_passed_as_checked(site, find, monkeypatch):
    monkeypatch.delenv("COURTLISTENER_API_TOKEN")
    serve_courtlistener(site, [MARLOW, OSGOOD])
    right, wrong = find(MARLOW.reference(), OSGOOD.reference(year=1999))
    assert (outcome(right), right.source.id) == (("found", "warning unverified"), None)
    assert "error wrong_year" in outcome(wrong)
    assert [request.path for request in site.asked("/cl")] == ["/cl/search/"]
    assert any("COURTLISTENER_API_TOKEN" in notice for notice in find.notices)


def test_a_rejected_token_is_named_and_not_tried_again(site, find):
    site.pages["/cl/api-usage/"] = Answer({"detail": "Invalid token."}, 401)
    assert {outcome(lookup) for lookup in find(MARLOW.reference(), OSGOOD.reference())} == {FAILED}
    assert len(site.asked("/cl")) == 1
    assert any("refused the token" in notice for notice in find.notices)


def test_a_database_cite_is_found_by_name_docket_and_date(site, find):
    slip = Case(4, "Pell v. Underhay", None, date="2021-03-04", court="nysd", docket="1:20-cv-00412")
    serve_courtlistener(site, [slip])
    cited = {"cites": [Cite("2021", "WL", "55501")], "docket_number": "20-cv-412", "date": datetime.date(2021, 3, 4)}
    lookup = find(slip.reference(**cited))
    assert (outcome(lookup), lookup.source.id) == (("found", "note unverified"), "cl:4")
    assert site.asked("/cl/search/")[0].params["stat_Unpublished"] == "on"


@pytest.mark.parametrize(
    ("descriptions", "source_id"),
    [
        (["MEMORANDUM OPINION AND ORDER on costs", "MEMORANDUM in support of costs"], "recap:30"),
        (["MOTION for an order on costs"], None),
        (["ORDER on costs", "ORDER setting a hearing"], None),
    ],
)
def test_a_ruling_in_recap_is_used_only_when_it_is_the_only_one_that_day(site, find, descriptions, source_id):
    filings = [
        {"id": 30 + n, "description": text, "entry_date_filed": "2021-03-04"} for n, text in enumerate(descriptions)
    ]
    docket = {
        "caseName": "Pell v. Underhay",
        "court_id": "nysd",
        "docketNumber": "1:20-cv-00412",
        "recap_documents": filings,
    }
    site.pages["/cl/search/"] = lambda request: {"next": None, "results": [docket] * (request.params["type"] == "r")}
    site.pages["/cl/recap-documents/30/"] = {"plain_text": "Costs are taxed against the ferry."}
    cited = {"docket_number": "20-cv-412", "date": datetime.date(2021, 3, 4), "year": 2021, "court": "nysd"}
    assert find(Reference(kind="case", case_name="Pell v. Underhay", **cited)).source.id == source_id


def test_a_name_cannot_become_query_syntax(site, find):
    find(MARLOW.reference(case_name='Marlow") OR (x v. Quist', docket_number='1") OR ("'))
    (search,) = site.asked("/cl/search/")
    assert search.params["q"].count("(") == 1
    assert search.params["q"].endswith('docketNumber:"1   OR   "')


def test_every_page_of_opinions_is_read_from_our_own_origin(site, elsewhere, find, library):
    serve_courtlistener(site, [MARLOW])
    dissent = {"id": 502, "type": "040dissent", "plain_text": "I would reverse."}
    first = {"next": f"{elsewhere.url}/opinions/?cluster=1&cursor=two", "results": [dissent]}
    site.pages["/cl/opinions/"] = in_turn(first, site.pages["/cl/opinions/"])
    source = library.source(find(MARLOW.reference()).source.id)
    assert [part.kind for part in source.parts] == ["majority", "dissent"]
    assert (site.asked("/cl/opinions/")[1].params["cursor"], elsewhere.requests) == ("two", [])
    assert all(("Authorization" in request.headers) == request.path.startswith("/cl/") for request in site.requests)


def test_the_accounts_own_limit_ends_the_run_with_a_time_and_a_rerun_resumes(site, find, monkeypatch):
    cases = many(4)
    references = [case.reference() for case in cases]
    serve_courtlistener(site, cases, rates=[(3, 3600)])
    first = find(*references)
    stopped = [lookup for lookup in first if lookup.source.status == "lookup_failed"]
    assert len(stopped) == 2
    assert all(3590 < lookup.retry_at.timestamp() - time.time() < 3610 for lookup in stopped)
    (detail,) = {attempt.detail for attempt in stopped[0].source.tried if attempt.outcome == "failed"}
    wording = "The quota is used up until %Y-%m-%d %H:%M UTC. Try again then."
    stated = datetime.datetime.strptime(detail, wording).replace(tzinfo=datetime.UTC)
    assert 0 <= (stated - stopped[0].retry_at).total_seconds() < 60
    later = time.time() + 3700
    monkeypatch.setattr(time, "time", lambda: later)
    assert {outcome(lookup) for lookup in find(*references)} == {("found",)}
    assert len(site.asked("/cl/opinions/")) == 4


@pytest.mark.parametrize(
    "refusal",
    [
        Answer({"detail": "Throttled."}, 429, {"Retry-After": "7200"}),
        Answer({"error_message": "Too many.", "wait_until": "2999-01-01T00:00:00+00:00"}, 429),
        Answer({"detail": "Blocked."}, 429),
    ],
)
def test_a_long_refusal_is_obeyed_by_the_next_run_too(site, find, refusal):
    site.pages["/cl/citation-lookup/"] = refusal
    for lookup in (find(MARLOW.reference()), find(OSGOOD.reference())):
        assert outcome(lookup) == FAILED
        assert lookup.retry_at.timestamp() > time.time() + 3500
    assert len(site.asked("/cl/citation-lookup/")) == 1


def test_a_short_refusal_is_waited_out(site, find):
    serve_courtlistener(site, [MARLOW])
    soon = datetime.datetime.now(datetime.UTC) + datetime.timedelta(seconds=0.3)
    refusal = Answer({"wait_until": soon.isoformat()}, 429)
    site.pages["/cl/citation-lookup/"] = in_turn(refusal, site.pages["/cl/citation-lookup/"])
    assert outcome(find(MARLOW.reference())) == ("found",)
    assert datetime.datetime.now(datetime.UTC) >= soon


def test_a_cite_that_the_lookup_did_not_get_to_is_not_a_miss(site, find):
    site.pages["/cl/citation-lookup/"] = [{"start_index": 0, "status": 429, "clusters": []}]
    assert outcome(find(MARLOW.reference())) == FAILED


def test_a_miss_expires(site, find, monkeypatch):
    assert outcome(find(MARLOW.reference())) == UNVERIFIED
    serve_courtlistener(site, [MARLOW])
    assert outcome(find(MARLOW.reference())) == UNVERIFIED
    later = time.time() + 2 * 86400
    monkeypatch.setattr(time, "time", lambda: later)
    assert outcome(find(MARLOW.reference())) == ("found",)


def test_checks_running_together_fetch_a_case_once(site, find):
    serve_courtlistener(site, [MARLOW])
    results = []
    checks = [threading.Thread(target=lambda: results.append(outcome(find(MARLOW.reference())))) for _ in range(4)]
    for check in checks:
        check.start()
    for check in checks:
        check.join()
    assert results == [("found",)] * 4
    assert len(site.requests) == len({request.path for request in site.requests})


def test_a_case_that_the_library_holds_only_as_a_card_is_read_online(site, find, library, monkeypatch):
    card = CaseRecord(id="cl:1", cluster_id=1, name=MARLOW.name, cites=[MARLOW.cite])
    monkeypatch.setattr(library, "cases_at", lambda _: [card])
    serve_courtlistener(site, [MARLOW])
    assert outcome(find(MARLOW.reference(), offline=True)) == ("found", "warning unverified")
    assert outcome(find(MARLOW.reference())) == ("found",)


def test_a_parallel_cite_is_verified_even_when_the_case_is_already_held(site, find):
    serve_cap(site, [MARLOW])
    find(MARLOW.reference())
    unknown = find(MARLOW.reference(cites=[MARLOW.cite, Cite("55", "Fed. R. Serv. 3d", "9")]))
    assert outcome(unknown) == ("found", "note unverified")
    assert site.asked("/cl/citation-lookup/")[0].params["text"] == "55 Fed. R. Serv. 3d 9;\n"


def test_no_quota_is_spent_on_proving_again_what_cap_has_shown(site, find):
    serve_cap(site, [MARLOW])
    serve_courtlistener(site, [MARLOW])
    invented = (MARLOW.reference(case_name="Pell v. Underhay", cites=f3d(901, page)) for page in (100, 102))
    assert [lookup.source.status for lookup in find(*invented)] == ["contradicted"] * 2
    assert site.asked("/cl/opinions/") == []


def test_a_second_case_on_the_page_overturns_a_mismatch_from_a_partial_volume(site, find):
    neighbour = replace(OSGOOD, cite=MARLOW.cite, last_page=101)
    serve_cap(site, [MARLOW])
    serve_courtlistener(site, [MARLOW, neighbour])
    assert outcome(find(neighbour.reference())) == ("found",)
