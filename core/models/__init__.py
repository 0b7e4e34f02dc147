"""The valuer, which prices homes, and the lab, which compares other models with it."""
