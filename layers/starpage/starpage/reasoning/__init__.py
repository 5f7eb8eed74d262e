"""Argument analysis: a model proposes chains of reasoning, and code decides how far each can be trusted."""
