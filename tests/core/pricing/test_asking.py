from dataclasses import replace

import numpy as np
import pytest

from core import fit, read_sales
from core.data.columns import Column, Role
from core.models.valuer.model import Estimate
from core.pricing.asking import asking_sentence, competition, rivals_table
from core.pricing.form.fields import form_for
from core.pricing.known_homes import search_homes, seen_sentence
from tests.markets import listing_valuer
from tests.simulate import simulated_sales

ESTIMATE = Estimate(200_000, 170_000, 240_000, 0.9, None, ())


@pytest.fixture(scope="module")
def form():
    return form_for(listing_valuer().market)


@pytest.mark.parametrize(
    ("asking", "below", "words"),
    [
        (220_000, 0.8, "10.0% above the estimate, and within the 90% range. About 20% of"),
        (200_000, 0.5, "is at the estimate, and within"),
        (400_000, 1.0, "100.0% above the estimate, and above the 90% range. Under 1% of"),
        (100_000, 0.0, "50.0% below the estimate, and below the 90% range. Over 99% of"),
    ],
)
def test_an_asking_price_is_placed_in_the_range(asking, below, words):
    assert words in asking_sentence(asking, ESTIMATE, below, "$")


def test_a_listing_competes_with_others_near_its_price_but_not_with_itself(form):
    valuer, known = listing_valuer(), search_homes(form, "12 sample")[0]
    home = known.facts
    estimate = valuer.estimate_one(home)
    found = competition(valuer, home, estimate)
    names = rivals_table(form.market, found)["Listing"].tolist()
    assert names
    assert known.name == "12 Sample Way"
    assert known.name not in names
    assert np.abs(found.estimates / estimate.price - 1).max() <= 0.2
    assert found.sentence.endswith("21 days on the market and sold for 98.0% of the asking price.")


def test_a_home_whose_only_listing_is_its_own_has_no_rival(form, monkeypatch):
    valuer, home = listing_valuer(), search_homes(form, "12 sample")[0].facts
    listings = valuer.market.listings
    own = listings[listings["Address"] == home["Address"]]
    monkeypatch.setattr(valuer, "market", replace(valuer.market, listings=own))
    assert competition(valuer, home, valuer.estimate_one(home)).rivals.empty


def test_an_identifier_that_listings_share_does_not_make_them_one_home(form, monkeypatch):
    valuer, home = listing_valuer(), search_homes(form, "12 sample")[0].facts
    estimate, market = valuer.estimate_one(home), valuer.market
    rivals = competition(valuer, home, estimate).rivals
    shared = replace(
        market,
        columns=(*market.columns, Column("Service", Role.IDENTIFIER, "Service")),
        listings=market.listings.assign(Service="MLS"),
    )
    monkeypatch.setattr(valuer, "market", shared)
    found = competition(valuer, home | {"Service": "MLS"}, estimate)
    assert found.rivals.index.tolist() == rivals.index.tolist() != []


def test_search_takes_words_in_any_order_and_never_as_a_pattern(form):
    assert [home.name for home in search_homes(form, "WAY, 255")] == ["255 Sample Way"]
    assert search_homes(form, ".*(") == []


def test_only_a_sale_that_the_model_learned_from_is_said_to_be_seen(form):
    sold, unsold = search_homes(form, "255")[0], search_homes(form, "12 ")[0]
    assert sold.story.removeprefix("Sold for ") in seen_sentence(listing_valuer(), sold.facts)
    assert unsold.asking
    assert seen_sentence(listing_valuer(), unsold.facts) == ""


def test_a_row_number_names_a_home_only_with_its_facts():
    valuer = fit(read_sales(simulated_sales(40).drop(columns="Address").assign(Id=range(1, 41))))
    first, second = search_homes(form_for(valuer.market), "3")[:2]
    assert "has seen" in seen_sentence(valuer, first.facts)
    assert seen_sentence(valuer, second.facts | {"Id": first.facts["Id"]}) == ""
