"""Seeded markets of awkward shapes, as tables of sales."""

import re

import numpy as np

from tests.simulate import simulated_sales

PRICE = "Sale price"
MARKUP = "<b>x</b> ![a](b)"
NOT_A_NUMBER = re.compile(r"(?<![a-z])(nan|nat|inf)(?![a-z])|<NA>", re.IGNORECASE)
_ONE_SPOT = {"Latitude": 42.1, "Longitude": -72.6, "Neighbourhood": "Dogwood"}


def _blanked(sales, share):
    blank = np.random.default_rng(0).random(sales.shape) < share
    return sales.mask(blank & (sales.columns != PRICE))


def _marked_up(sales):
    places = sales["Neighbourhood"].replace({"Dogwood": "=1+1", "Elm Grove": MARKUP})
    return sales.assign(Address=sales["Address"] + MARKUP, Neighbourhood=places).rename(
        columns={"Pool": MARKUP}
    )


def _priced(sales, factor):
    return sales.assign(**{PRICE: sales[PRICE] * factor})


ODD = {
    "three sales": lambda s: s.head(3),
    "tiny": lambda s: s.head(20),
    "price alone": lambda s: s[[PRICE]],
    "price in thousands, and area": lambda s: _priced(s[[PRICE, "Living area"]], 0.001),
    "price and date": lambda s: s[[PRICE, "Sale date"]],
    "coordinates alone": lambda s: s[[PRICE, "Latitude", "Longitude"]],
    "categories, in billions": lambda s: _priced(s[[PRICE, "Neighbourhood", "Pool"]], 20_000),
    "mostly missing": lambda s: _blanked(s, 0.8),
    "two homes described": lambda s: s[[PRICE]].join(s.drop(columns=PRICE).head(2)),
    "one date and location": lambda s: s.assign(**{"Sale date": s["Sale date"][0]}, **_ONE_SPOT),
    "one price": lambda s: s.assign(**{PRICE: 300_000}),
    "exact line": lambda s: s[["Living area"]].assign(**{PRICE: 200 * s["Living area"]}),
    "markup, twins and a constant": lambda s: _marked_up(s.assign(Storeys=2, Plot=s["Lot area"])),
}


def odd_sales(kind, seed=0, count=30):
    return ODD[kind](simulated_sales(count, seed))
