"""Clients of the outside services. They are sent citations and case names, never a brief's sentences."""
