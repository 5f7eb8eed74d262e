"""Starpage, a cite-checker for US legal writing."""
