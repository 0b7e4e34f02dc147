"""Ranges: out-of-fold errors, a model of their size, and conformal quantiles."""
