"""The stages of a check, each a function from stored record to stored record."""
