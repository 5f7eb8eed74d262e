"""How an opinion treats the cases that it cites, read by rules from its text alone."""
