"""The market index, from a hedonic model of home, place and date."""
