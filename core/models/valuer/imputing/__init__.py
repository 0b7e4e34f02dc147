"""Unknown facts, filled in from similar sales; and what similar means."""
