"""Records and vocabularies. Imports nothing else of ours."""
