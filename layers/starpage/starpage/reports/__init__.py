"""Everything a person reads, rendered from a check's records."""
