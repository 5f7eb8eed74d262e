"""From a reference in a brief to the source it names, trying each place in turn."""
