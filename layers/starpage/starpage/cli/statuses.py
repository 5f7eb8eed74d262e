"""Exit statuses."""

from collections.abc import Collection

FAILED = 2
"""Python and typer both exit 1 on a failure, and here that means that a check found errors."""
WORST_FIRST = (FAILED, 1, 3, 0)
"""It could not run, errors were found, something went unchecked, all is well."""


def worst(statuses: Collection[int]) -> int:
    return min(statuses, key=WORST_FIRST.index)
