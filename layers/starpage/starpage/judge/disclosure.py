"""What a report tells its reader about the text that went to a model."""

from starpage.model.judgment import ModelUse

SERVICES = {"claude": "Anthropic's API", "bedrock": "Amazon Bedrock"}


def disclosure(use: ModelUse) -> str:
    if use.provider == "none":
        return "No text was sent to a model."
    service = SERVICES[use.provider]
    sentences = [
        f"Sent to Claude through {service}: the draft's citations, the sentences they support, sentences that may"
        f" hold an informal citation, and the text of the sources. Requests: {use.requests}; cost: ${use.cost:.2f}."
        if use.requests
        else f"Nothing was sent to {service} for this check."
    ]
    if use.reused:
        sentences.append(f"Replies reused from earlier requests in this matter: {use.reused}.")
    if use.unanswered:
        sentences += [f"Questions left without a usable reply: {use.unanswered}.", *use.failures]
        sentences.append("Checking again asks only those.")
    return " ".join(sentences)
