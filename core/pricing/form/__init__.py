"""The Estimate form's fields, and which of its facts depend on which."""
