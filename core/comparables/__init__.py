"""The search for comparable sales, the rates that adjust them, and the appraiser's grid."""
