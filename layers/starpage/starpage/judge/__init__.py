"""The one gateway to Claude, and the judgments asked of it."""
