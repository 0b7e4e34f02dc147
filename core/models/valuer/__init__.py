"""The valuer. `model` is its face, `pipeline` its steps and `settings` its numbers."""
