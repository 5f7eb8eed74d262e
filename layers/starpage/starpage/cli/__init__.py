"""The command line. It holds no legal logic."""
