"""What nearby sales say about a location."""
