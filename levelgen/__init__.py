"""Makes the content of Word Connect games."""
