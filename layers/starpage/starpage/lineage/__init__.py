"""Following a proposition back through the opinions that repeat it."""
