"""Homes to be priced: read as the sales were, and recognised among them."""
