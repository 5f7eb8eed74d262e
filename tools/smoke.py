"""A smoke test for a deployed stack: `python -m tools.smoke STACK`, with an administrator's AWS credentials.

It checks the fictional example brief by API and by S3 drop in a matter of its own, and then removes all that it made.
"""

import secrets
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, closing
from http import HTTPStatus
from typing import Any, TypeVar

import boto3
import httpx

from starpage.api.client import Client, find_sign_in
from starpage.api.tokens import machine_token
from starpage.aws.shelving import outputs_of
from starpage.model.report import Report
from starpage.model.submission import AskedOptions, Submission
from tools import ROOT

T = TypeVar("T")


def until(condition: Callable[[], T | None], seconds: float = 120) -> T:
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Nothing came of {condition} in {seconds} seconds.")
        time.sleep(0.2)
    return result


def add_machine(cognito: Any, pool: str, *scopes: str) -> tuple[str, str]:
    """Returns its client id and secret."""
    client = cognito.create_user_pool_client(
        UserPoolId=pool,
        ClientName="starpage-test",
        GenerateSecret=True,
        AllowedOAuthFlowsUserPoolClient=True,
        AllowedOAuthFlows=["client_credentials"],
        AllowedOAuthScopes=["starpage/api", *scopes],
    )["UserPoolClient"]
    return client["ClientId"], client["ClientSecret"]


def open_matter(url: str, client_id: str, secret: str, matter: str, *members: str) -> Client:
    sign_in = find_sign_in(url)
    client = Client(url, matter, lambda: machine_token(sign_in, client_id, secret))
    client.call("POST", "api/matters", {"id": matter, "name": matter, "members": [f"client:{client_id}", *members]})
    return client


def expect(holds: object, claim: str) -> None:
    if not holds:
        raise SystemExit(f"FAILED: {claim}")
    print(f"ok: {claim}")


def smoke(outputs: dict[str, str], aws: Callable[[Any], Any] = boto3.client) -> None:
    url, pool, bucket, s3 = outputs["Url"], outputs["UserPool"], outputs["WorkBucket"], aws("s3")
    matter = f"smoke-{secrets.token_hex(4)}"

    def stored(prefix: str) -> Any:
        return s3.list_object_versions(Bucket=bucket, Prefix=prefix).get("Versions")

    expect(httpx.get(f"{url}api/me").status_code == HTTPStatus.UNAUTHORIZED, "a request without a token is refused")
    with ExitStack() as undo:
        client_id, secret = add_machine(aws("cognito-idp"), pool, "starpage/admin")
        undo.callback(aws("cognito-idp").delete_user_pool_client, UserPoolId=pool, ClientId=client_id)
        client = undo.enter_context(closing(open_matter(url, client_id, secret, matter)))
        undo.callback(client.call, "DELETE", client.matter_path)
        client.call("PATCH", client.matter_path, {"allow_model": False})

        s3.put_object(Bucket=bucket, Key=f"inbox/{matter}/Note é 1.txt", Body=b"This note cites nothing.")
        # The example's cases go in as source files, so that no fictional law enters the firm's library.
        cases = {file.name: file.read_bytes() for file in (ROOT / "examples/library").glob("*.md")}
        asked = Submission(filename="brief.md", source_files=list(cases), options=AskedOptions(offline=True))
        job = client.wait(client.submit(asked, (ROOT / "examples/brief.md").read_bytes(), cases))
        expect(job.status == "done", f"an uploaded brief is checked {job.error or ''}".strip())
        summary = Report.model_validate_json(client.report(job.id, "json")).summary
        expect(
            summary.errors and summary.quotations_verified, "its report has the planted errors and verified quotations"
        )
        expect(
            until(lambda: stored(f"outbox/{matter}/Note é 1.txt-cite-check.html")), "a dropped file gets its reports"
        )
    expect(not any(stored(f"{top}/{matter}/") for top in ("matters", "inbox", "outbox")), "deletion leaves nothing")


if __name__ == "__main__":
    smoke(outputs_of(sys.argv[1]))
