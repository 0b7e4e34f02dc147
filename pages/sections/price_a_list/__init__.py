"""The parts of the Price a list page."""
