"""Printing words that came from a brief, a file name, a court or a model."""

import textwrap

import typer

WIDTH = 100
_CONTROLS = dict.fromkeys([*range(0x20), *range(0x7F, 0xA0)], " ")


def printable(text: str) -> str:
    """On one line, and unable to send the terminal commands."""
    return text.translate(_CONTROLS).encode(errors="replace").decode()


def say(*lines: str, err: bool = False) -> None:
    typer.echo("\n".join(map(printable, lines)), err=err)


def indented(passage: str) -> list[str]:
    return textwrap.wrap(passage, WIDTH, initial_indent="    ", subsequent_indent="    ")
