"""What a market holds, and what goes with price."""
