"""A question for a model: instructions from versioned files, and fenced text that can only be data."""

import hashlib
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Generic, Literal, TypeVar

from pydantic import BaseModel

from starpage.judge.settings import Tier

Reply = TypeVar("Reply", bound=BaseModel)

USUAL_MAX_TOKENS = 4000
PROMPTS = Path(__file__).parent / "prompts"
FENCE_RULE = PROMPTS / "fence.v1.md"
OPENING_BRACKET = re.compile("[<＜﹤]")
# Direction overrides and Unicode tag characters: a model reads them, but a reviewer cannot see them.
INVISIBLE = re.compile("[\u202a-\u202e\u2066-\u2069\U000e0000-\U000e007f]")


class Tagged(str):
    """Text whose tags are all ours, because everything between them went through `fence`."""


def fence(text: str) -> str:
    """Leave the text no way to open or close a tag."""
    return text if isinstance(text, Tagged) else OPENING_BRACKET.sub("‹", INVISIBLE.sub("", text))


def tag(name: str, text: str) -> Tagged:
    return Tagged(f"<{name}>{fence(text)}</{name}>")


@dataclass(frozen=True)
class Prompt(Generic[Reply]):
    files: tuple[Path, ...]
    """Named `<name>.v<version>.md`, and read in order."""
    tier: Tier
    reply: type[Reply]
    typical_tokens: int
    """The length of a reply, thinking included, that estimates assume."""
    max_tokens: int = USUAL_MAX_TOKENS
    effort: Literal["low", "medium", "high"] = "low"

    def seconds(self, usual: float) -> float:
        """How long to wait: a longer reply takes longer to write."""
        return usual * max(1, self.max_tokens / USUAL_MAX_TOKENS)

    @cached_property
    def _texts(self) -> dict[str, str]:
        return {file.stem: file.read_text(encoding="utf-8") for file in (*self.files, FENCE_RULE)}

    @property
    def instructions(self) -> str:
        return "\n".join(self._texts.values())

    @property
    def versions(self) -> list[str]:
        return [f"{name} {hashlib.sha256(text.encode()).hexdigest()[:8]}" for name, text in self._texts.items()]

    @cached_property
    def schema(self) -> str:
        return json.dumps(self.reply.model_json_schema(), sort_keys=True)


@dataclass(frozen=True)
class Question(Generic[Reply]):
    prompt: Prompt[Reply]
    fields: Mapping[str, str | None]
    """By tag name; empty ones are left out."""
    shared: Tagged | None = None
    """Long text that other questions begin with too. It goes first, where the service can cache it."""

    @cached_property
    def text(self) -> str:
        return "\n".join(tag(name, value) for name, value in self.fields.items() if value)

    def digest(self, model: str) -> str:
        """The hash of everything that shapes the reply."""
        prompt = self.prompt
        request = [model, prompt.effort, prompt.instructions, prompt.schema, self.shared, self.text]
        return hashlib.sha256(json.dumps(request).encode()).hexdigest()


@dataclass(frozen=True)
class Failure:
    """A question that got no usable reply. The reason quotes neither the request nor the response."""

    reason: str
