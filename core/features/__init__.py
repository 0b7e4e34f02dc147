"""Facts as numbers, for any model. Nothing here needs a fitted valuer."""
