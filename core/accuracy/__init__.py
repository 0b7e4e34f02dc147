"""How far estimates can be trusted: backtests and ratio studies."""
