"""Writing Markdown in which other people's words stay text."""

import re
from collections.abc import Iterable
from urllib.parse import quote

INLINE_MARKUP = re.compile(r"[\\`*_\[\]<>|~#$]|&(?=\w+;)")
LIST_MARKER = re.compile(r"^(\d*)([-+=.)])")


def escape(text: str) -> str:
    """Someone's text on one line, with nothing left in it that Markdown would act on."""
    line = INLINE_MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
    return LIST_MARKER.sub(r"\1\\\2", line)


def document(blocks: Iterable[str]) -> str:
    return "\n\n".join(filter(None, blocks)) + "\n"


def bullets(lines: Iterable[str]) -> str:
    return "\n".join(f"- {escape(line)}" for line in lines if line)


def link(label: str, url: str) -> str:
    return f"[{escape(label)}]({quote(url, safe=':/?#@!&+,;=%')})"


def table(heads: list[str], rows: Iterable[list[str]]) -> str:
    """The cells are Markdown already."""
    return "\n".join(f"| {' | '.join(row)} |" for row in (heads, ["---"] * len(heads), *rows))
