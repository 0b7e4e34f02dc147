"""The parts of the Broker page."""
