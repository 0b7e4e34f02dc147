"""From files to a `Market`. Nothing after this knows a column's name, only its role."""
