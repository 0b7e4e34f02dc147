"""Statistics about a market and its models, returned as finished results."""
