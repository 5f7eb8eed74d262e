"""Attorney review: what a verdict is bound to, how it follows a draft, and the record it leaves."""
