"""The parts of the Price drivers page."""
