"""Run MiniStack, corrected where it is kinder than AWS, and keep a journal of what AWS would bill.

This touches private names, so MiniStack's version is pinned.
"""

import json
import os
import re
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ministack import app
from ministack.core import lambda_runtime
from ministack.services import lambda_svc, stepfunctions

PAYLOAD_LIMIT = 256 * 1024


def name_exceptions() -> None:
    """Report a handler's exception by its class, as Lambda does, so that Retry and Catch can tell them apart."""
    plain = '"error": str(e), "trace"'
    if plain not in lambda_runtime._PYTHON_WORKER_SCRIPT:
        raise SystemExit("This MiniStack is not the pinned version.")
    tagged = '"error": f"<{type(e).__name__}>{e}", "trace"'
    lambda_runtime._PYTHON_WORKER_SCRIPT = lambda_runtime._PYTHON_WORKER_SCRIPT.replace(plain, tagged)
    execute = lambda_svc._execute_function_warm

    def execute_and_name(*args: Any, **kwargs: Any) -> Any:
        result = execute(*args, **kwargs)
        if result.get("error") and (tag := re.match(r"<(\w+)>(.*)", result["body"].get("errorMessage", ""), re.DOTALL)):
            result["body"].update(errorType=tag[1], errorMessage=tag[2])
        return result

    lambda_svc._execute_function_warm = execute_and_name


def limit_payload(run_state: Callable[..., Any]) -> Callable[..., Any]:
    def run_limited(*args: Any, **kwargs: Any) -> Any:
        outcome = run_state(*args, **kwargs)
        if len(json.dumps(outcome[0], separators=(",", ":"), ensure_ascii=False).encode()) > PAYLOAD_LIMIT:
            raise stepfunctions._ExecutionError("States.DataLimitExceeded", "The state's output is over 256 KiB.")
        return outcome

    return run_limited


def read_concurrency_as_number() -> None:
    """CloudFormation turns a parameter's text into the number that a property wants; MiniStack leaves it text."""
    concurrency = lambda_svc._sqs_esm_concurrency
    lambda_svc._sqs_esm_concurrency = lambda *args: int(concurrency(*args))


def keep_journal(path: Path) -> None:
    """One JSON line for each request to a service and each run of a function."""
    dispatch, execute = app._dispatch_service_request, lambda_svc._execute_function_warm

    def note(**entry: Any) -> None:
        with path.open("a") as journal:
            journal.write(json.dumps(entry) + "\n")

    def dispatch_and_note(method: str, url: str, headers: Any, body: bytes, query: Any, *rest: Any) -> Any:
        listing = "list-type" in query or "versions" in query
        action = headers.get("x-amz-target", "").rpartition(".")[2] or ("LIST" if listing else method)
        note(service=app.detect_service(method, url, headers, query), action=action, bytes=len(body))
        return dispatch(method, url, headers, body, query, *rest)

    def execute_and_note(function: Any, event: Any, *rest: Any) -> Any:
        started, config = time.monotonic(), function["config"]
        result = execute(function, event, *rest)
        seconds, memory = time.monotonic() - started, int(config["MemorySize"])
        note(service="lambda", action=config["Handler"], seconds=seconds, memory=memory, event=event)
        return result

    app._dispatch_service_request, lambda_svc._execute_function_warm = dispatch_and_note, execute_and_note


if __name__ == "__main__":
    name_exceptions()
    read_concurrency_as_number()
    stepfunctions._execute_task = limit_payload(stepfunctions._execute_task)
    stepfunctions._run_map_items = limit_payload(stepfunctions._run_map_items)
    keep_journal(Path(os.environ["JOURNAL"]))
    app.main()
