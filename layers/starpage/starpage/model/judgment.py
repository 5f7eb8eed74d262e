"""What a model made of a citation, and how far the whole result can be trusted."""

from typing import Literal

from starpage.model.record import Record

Provider = Literal["none", "claude", "bedrock"]
Label = Literal["strong", "adequate", "weak", "misleading", "unable"]
Confidence = Literal["high", "moderate", "low", "speculative"]


class Support(Record):
    label: Label = "unable"
    precis: str | None = None
    explanation: str | None = None


class Critic(Record):
    status: Literal["agrees", "partial", "disagrees", "unavailable", "not_dispatched"] = "not_dispatched"
    reasoning: str | None = None


class ModelUse(Record):
    """What was sent to a model, and what it cost."""

    provider: Provider = "none"
    requests: int = 0
    cost: float = 0.0
