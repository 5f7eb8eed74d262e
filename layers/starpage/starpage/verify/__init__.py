"""What code can prove: identity, quotations, pin pages and passages. No I/O."""
