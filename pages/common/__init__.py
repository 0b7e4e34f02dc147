"""Widgets, state and caching that pages share."""
