"""A regular package, so that a `tests` folder installed by some library cannot hide it."""
