"""Where an asking price falls in the range, and what the home would compete with."""

import streamlit as st

from core.charts.estimate import asking_in_range
from core.data.market import Facts
from core.formats import percent
from core.models.valuer.model import Estimate, Valuer
from core.pricing.asking import RIVAL_BAND, asking_sentence, competition, rivals_table
from pages.common.caching import cached_for_visitor
from pages.common.display import chart, lead, literal, note
from pages.common.home import ASKING_PRICE
from pages.common.widgets import kept


def show(valuer: Valuer, home: Facts, estimate: Estimate) -> None:
    currency = valuer.market.currency
    asking = kept(
        st.number_input,
        literal(f"Asking price ({currency})" if currency else "Asking price"),
        ASKING_PRICE,
        None,
        value=None,
        min_value=0.0,
        step=10.0 ** (len(f"{estimate.price:.0f}") - 3),
        format="%g",
        placeholder="Enter one to see where it falls",
        width=280,
    )
    if asking:
        below = valuer.share_below(home, asking, estimate.valued_at)
        lead(asking_sentence(asking, estimate, below, currency))
    chart(asking_in_range(estimate, asking, currency))
    _competition(valuer, home, estimate)


def _competition(valuer: Valuer, home: Facts, estimate: Estimate) -> None:
    market = valuer.market
    inputs = (market.digest, home, estimate.valued_at)
    found = cached_for_visitor("competition", inputs, lambda: competition(valuer, home, estimate))
    if market.listings.empty and not found.sentence:
        note("These sales have no listings or days on market, so no competition is shown.")
        return
    st.subheader("The competition", anchor=False)
    if found.sentence:
        lead(found.sentence)
    band = f"of the same type and valued within {percent(RIVAL_BAND)} of this home"
    if len(found.rivals):
        st.dataframe(rivals_table(market, found), hide_index=True)
        note(f"Unsold listings {band}, closest first.")
    elif len(market.listings):
        note(f"No unsold listing is {band}.")
