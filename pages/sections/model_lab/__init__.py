"""The parts of the Model lab page."""
