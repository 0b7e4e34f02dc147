"""The valuer, its ranges and market index, and the model lab."""
