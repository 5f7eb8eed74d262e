"""What AWS would record and charge for a check, counted from the state machine and the emulator's journal."""

import json
import math
from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from tools import ROOT

HISTORY_LIMIT = 25_000

# Dollars each: list prices in us-east-1, without the free tier.
PRICES = {
    "API requests": 3.50e-6,
    "State transitions": 25e-6,
    "Lambda runs": 0.20e-6,
    "Lambda GB-seconds": 16.6667e-6,
    "S3 writes and listings": 5e-6,
    "S3 reads": 0.4e-6,
    "DynamoDB write units": 0.625e-6,
    "DynamoDB reads": 0.125e-6,
    "SQS requests": 0.50e-6,
    "Secrets, parameters and events": 5e-6,
}
SQS_REQUESTS_PER_MESSAGE = 3


class History(NamedTuple):
    transitions: int
    events: int


def states_of(definition: dict[str, Any]) -> dict[str, Any]:
    """Every state, those inside a Map too."""
    states = dict(definition["States"])
    for state in definition["States"].values():
        if "ItemProcessor" in state:
            states |= states_of(state["ItemProcessor"])
    return states


def check_history(batches: int, waits: int = 0, *, model: bool = False) -> History:
    """The emulator abbreviates a Map's history, so this walks the path of a check that succeeds."""
    states = states_of(json.loads((ROOT / "statemachines/check.asl.json").read_text()))
    visits = Counter(["Take the ticket", "Parse", "Lookup", "Quota spent?", "Batches", "Report", "Finish"])
    visits.update(["Wait for the quota", "Lookup", "Quota spent?"] * waits)
    visits.update(["Pincite", "Model on?", *(["Analysis", "Critic"] if model else []), "Batch over"] * batches)
    # The execution and each iteration of the Map also have a start and an end.
    events = sum(_events(states[name]) * times for name, times in visits.items()) + 2 + 2 * batches
    return History(visits.total() + 2, events)


def _events(state: dict[str, Any]) -> int:
    """Entered and exited; a task is also scheduled, started and ended, and submitted if it waits for a token."""
    if state["Type"] == "Task":
        return 6 if state["Resource"].endswith(".waitForTaskToken") else 5
    return 4 if state["Type"] == "Map" else 2


def usage(journal: Iterable[dict[str, Any]], transitions: int) -> dict[str, float]:
    used = dict.fromkeys(PRICES, 0.0) | {"State transitions": transitions}
    for entry in journal:
        service, action = entry["service"], entry["action"]
        if service == "lambda" and "event" in entry:
            used["Lambda runs"] += 1
            used["Lambda GB-seconds"] += entry["seconds"] * entry["memory"] / 1024
            used["API requests"] += "httpMethod" in entry["event"]
            used["SQS requests"] += SQS_REQUESTS_PER_MESSAGE * len(entry["event"].get("Records", []))
        elif service == "s3":
            used["S3 reads" if action == "GET" else "S3 writes and listings"] += 1
        elif service == "dynamodb" and action in ("GetItem", "Query"):
            used["DynamoDB reads"] += 1
        elif service == "dynamodb":
            used["DynamoDB write units"] += math.ceil(entry["bytes"] / 1024)
        elif service in ("secretsmanager", "ssm", "events"):
            used["Secrets, parameters and events"] += 1
    return used
