"""The law itself: the library, its importers and the outside services."""
