"""Read the draft and divide its citations into batches."""

from starpage.aws.batches import MAX_BATCHES, judged
from starpage.aws.runtime import services
from starpage.aws.steps import Output, Ticket, step
from starpage.judge.connection import require_access
from starpage.model.errors import ConflictError, LimitError
from starpage.pipeline.parse import BATCH_SIZE, parse


@step
def handler(ticket: Ticket) -> Output:
    ticket.report_progress("Reading")
    options = ticket.check.request().options
    if options.asks_model:
        if not judged(ticket.check):
            raise ConflictError(f"Matter {ticket.matter} now forbids the model. Submit the brief without one.")
        require_access(options.model)
    batches = parse(ticket.check, services())
    if batches > MAX_BATCHES:
        raise LimitError(f"The document has over {MAX_BATCHES * BATCH_SIZE:,} citations. Submit it in parts.")
    return {"batches": list(range(batches))}
