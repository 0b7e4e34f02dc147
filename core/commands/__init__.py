"""One module a command, each with `configure(parser)` and `run(args)`.

Heavy imports stand inside `run`, so that help is instant.
"""
