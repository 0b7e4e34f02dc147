"""Pricing homes for people: the form, what if, asking prices, lists and saved valuations."""
