"""The table of authorities: built from a brief's body, and compared with the brief's own."""
