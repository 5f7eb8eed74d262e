"""How large a document may be. Each limit is well above the longest filings that courts accept."""

from starpage.model.errors import LimitError

MEGABYTE = 1_000_000
MAX_BYTES = 200 * MEGABYTE
MAX_TEXT_BYTES = 20 * MEGABYTE
MAX_UNPACKED_BYTES = 100 * MEGABYTE
MAX_LINES = 300_000
MAX_TAGS = 4_000_000
MAX_PAGES = 3_000
MAX_OCR_PAGES = 150
MAX_NESTING = 50


def enforce(amount: int, limit: int, unit: str) -> None:
    if amount > limit:
        raise LimitError(f"it has more than {limit:,} {unit}. Split it and check the parts.")
