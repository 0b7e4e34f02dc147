"""Seeded markets of awkward shapes, as tables of sales."""

import numpy as np

from tests.simulate import simulated_sales

PRICE = "Sale price"


def _blanked(sales, share):
    blank = np.random.default_rng(0).random(sales.shape) < share
    return sales.mask(blank & (sales.columns != PRICE))


ODD = {
    "tiny": lambda s: s.head(20),
    "price alone": lambda s: s[[PRICE]],
    "price and area": lambda s: s[[PRICE, "Living area"]],
    "price and date": lambda s: s[[PRICE, "Sale date"]],
    "coordinates alone": lambda s: s[[PRICE, "Latitude", "Longitude"]],
    "all categories": lambda s: s[[PRICE, "Neighbourhood", "Pool"]],
    "mostly missing": lambda s: _blanked(s, 0.8),
    "one date": lambda s: s.assign(**{"Sale date": s["Sale date"][0]}),
    "one location": lambda s: s.assign(Latitude=42.1, Longitude=-72.6, Neighbourhood="Dogwood"),
    "constant and twin columns": lambda s: s.assign(Storeys=2, Plot=s["Lot area"]),
    "one price": lambda s: s.assign(**{PRICE: 300_000}),
    "prices in thousands": lambda s: s.assign(**{PRICE: s[PRICE] / 1000}),
    "prices in billions": lambda s: s.assign(**{PRICE: s[PRICE] * 20_000}),
}


def odd_sales(kind, seed=0, count=70):
    return ODD[kind](simulated_sales(count, seed))
