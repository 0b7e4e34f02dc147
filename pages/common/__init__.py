"""What several pages use: the shell, state, caches and widgets."""
