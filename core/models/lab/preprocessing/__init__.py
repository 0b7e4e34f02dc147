"""From homes to a lab model's inputs, as a `Preparation` chooses."""
