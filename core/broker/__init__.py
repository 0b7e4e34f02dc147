"""OLS against WLS: readable price lines, tested on unseen sales, and what each would cost."""
