"""Later treatment of a case, holding by holding."""
