"""Plotly figures drawn from results, in one theme."""
