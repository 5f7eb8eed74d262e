"""Which models answer, at what price, and how patiently."""

from typing import Literal

from pydantic import Field, NonNegativeFloat, PositiveFloat, PositiveInt

from starpage.model.errors import StarpageError
from starpage.model.judgment import Provider
from starpage.model.record import Record
from starpage.model.settings import Settings

Tier = Literal["haiku", "sonnet", "opus"]

DEFAULT_MODELS: dict[Tier, str] = {
    "haiku": "claude-haiku-5-5",
    "sonnet": "claude-sonnet-5-6",
    "opus": "claude-opus-5-6",
}
BEDROCK_PREFIX = "global.anthropic."


class ModelSetupError(StarpageError):
    """A model was named, but its settings or credentials are missing or wrong."""


class Tokens(Record):
    input: int = 0
    output: int = 0
    cache_read: int = 0
    cache_write: int = 0

    @property
    def sent(self) -> int:
        return self.input + self.cache_read + self.cache_write


class Price(Record):
    """Dollars per million tokens."""

    input: NonNegativeFloat
    output: NonNegativeFloat
    cache_read: NonNegativeFloat
    cache_write: NonNegativeFloat

    def of(self, tokens: Tokens) -> float:
        return (
            self.input * tokens.input
            + self.output * tokens.output
            + self.cache_read * tokens.cache_read
            + self.cache_write * tokens.cache_write
        ) / 1e6


class ModelSettings(Settings):
    refusal = ModelSetupError

    haiku_model: str | None = None
    sonnet_model: str | None = None
    opus_model: str | None = None
    haiku_price: Price = Price(input=0.10, output=0.50, cache_read=0.01, cache_write=0.125)
    sonnet_price: Price = Price(input=2, output=10, cache_read=0.10, cache_write=2.50)
    opus_price: Price = Price(input=4, output=20, cache_read=0.20, cache_write=5)
    model_concurrency: PositiveInt = 4
    model_timeout: PositiveFloat = 120
    model_attempts: int = Field(3, ge=1, le=10)
    model_longest_wait: NonNegativeFloat = 30

    def model(self, tier: Tier, provider: Provider) -> str:
        chosen = {"haiku": self.haiku_model, "sonnet": self.sonnet_model, "opus": self.opus_model}[tier]
        return chosen or (BEDROCK_PREFIX if provider == "bedrock" else "") + DEFAULT_MODELS[tier]

    def price(self, tier: Tier) -> Price:
        return {"haiku": self.haiku_price, "sonnet": self.sonnet_price, "opus": self.opus_price}[tier]
