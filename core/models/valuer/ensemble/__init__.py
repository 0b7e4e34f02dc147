"""The blend. A new model is one more row in `members`."""
