"""From a cell's text to a number, a date, a unit or a level."""
