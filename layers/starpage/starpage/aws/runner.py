"""Jobs as Step Functions executions, and files as presigned S3 requests."""

from contextlib import suppress
from functools import cache

from starpage.aws.runtime import settings, work_store
from starpage.aws.steps import Ticket
from starpage.aws.tasks import answer, states
from starpage.model.job import Job, JobKind
from starpage.model.submission import LINK_SECONDS, UploadForm, disposition
from starpage.pipeline.reason_records import Argument
from starpage.pipeline.trace_store import StoredTrace
from starpage.storage.aws import AwsStore, aws_errors

PAUSABLE: dict[JobKind, type[StoredTrace | Argument]] = {"trace": StoredTrace, "reason": Argument}
"""By kind of job, the records with which a paused execution leaves its task token."""


class AwsRunner:
    def __init__(self, store: AwsStore, machines: dict[str, str]) -> None:
        self._store, self._machines = store, machines
        self._states = states()

    def start(self, job: Job) -> None:
        kept = PAUSABLE.get(job.kind)
        if kept and (token := self._store.read(kept(self._store, job.matter, job.id).token_path)):
            with aws_errors():
                answer(token.decode(), output={})
            return
        # An execution's name can be used once, which is what makes a second start harmless.
        ticket = Ticket(kind=job.kind, matter=job.matter, job=job.id).model_dump_json(exclude_defaults=True)
        with aws_errors(), suppress(self._states.exceptions.ExecutionAlreadyExists):
            self._states.start_execution(stateMachineArn=self._machines[job.kind], name=job.id, input=ticket)

    def cancel(self, job: Job) -> None:
        execution = f"{self._machines[job.kind].replace(':stateMachine:', ':execution:')}:{job.id}"
        with aws_errors(), suppress(self._states.exceptions.ExecutionDoesNotExist):
            self._states.stop_execution(executionArn=execution)

    def upload_form(self, path: str, max_bytes: int) -> UploadForm:
        form = self._store.s3.generate_presigned_post(
            self._store.bucket, path, Conditions=[["content-length-range", 0, max_bytes]], ExpiresIn=LINK_SECONDS
        )
        return UploadForm(**form)

    def download(self, path: str, filename: str) -> str:
        request = {"Bucket": self._store.bucket, "Key": path, "ResponseContentDisposition": disposition(filename)}
        return self._store.s3.generate_presigned_url("get_object", request, ExpiresIn=LINK_SECONDS)


@cache
def runner() -> AwsRunner:
    return AwsRunner(work_store(), settings().machines)
