"""Gather a check's batches into its reports."""

from starpage.aws.runtime import services
from starpage.aws.steps import Output, Ticket, step
from starpage.pipeline.report import report
from starpage.pipeline.submission import complete


@step
def handler(ticket: Ticket) -> Output:
    ticket.report_progress("Writing the reports")
    complete(ticket.check, services(), report(ticket.check, services()))
    return {}
