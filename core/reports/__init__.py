"""Files for people: PDF, Excel and CSV."""
