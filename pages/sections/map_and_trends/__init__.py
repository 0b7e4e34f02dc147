"""The parts of the Map and trends page."""
