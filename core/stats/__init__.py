"""Statistics that know nothing of homes: errors, splits, regressions, scale and distances."""
