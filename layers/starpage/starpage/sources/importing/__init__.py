"""Bringing publishers' files into the local library."""
