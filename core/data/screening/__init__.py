"""Which rows are sales to learn from, and which values must be slips."""
