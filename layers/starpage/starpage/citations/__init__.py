"""A Document's citations, with their antecedents, signals, quotations and propositions."""
