"""The Broker page's help in choosing: the trade-off, the honest reading and the costs."""

from dataclasses import replace
from typing import Any

import plotly.graph_objects as go
import streamlit as st

from core.broker.bias import BY_ESTIMATE, BY_PRICE, bias_reading
from core.broker.costs import Advice, Stakes, advise, local_finding, stakes_example
from core.broker.findings import weight_finding
from core.broker.scores import Comparison
from core.broker.tables import (
    FigureTable,
    approach_table,
    bias_table,
    cost_table,
    home_table,
    tier_table,
)
from core.broker.tradeoff import curve_fit, trade_off
from core.charts.broker.choices import (
    bias_by_tenth,
    strategy_costs,
    trade_off_curve,
    weights_by_price,
)
from core.data.market import Market
from core.pricing.what_if import filled_in
from pages.common.caching import cached_by_digest
from pages.common.display import chart, lead, literal, note
from pages.common.home import current_home
from pages.common.state import current_market
from pages.common.valuer import current_valuer
from pages.common.views import if_possible
from pages.common.widgets import kept
from pages.sections.broker.controls import with_level
from pages.sections.broker.results import (
    at_every_strength,
    offer_figures,
    show_table,
    with_every_approach,
)

_MEASURES = (
    "On the chart, lower and further left is better. Error is the root mean squared error (RMSE). "
    "Bias is the average of estimate minus price, so a minus means too low. Half of the estimates "
    "are closer than the typical miss. Ordinary and costly go by sale price, thirds by the OLS "
    "estimate."
)
_GROUPINGS = {BY_PRICE: "With hindsight", BY_ESTIMATE: "As you see it beforehand"}
_STAKES = {
    "commission": ("Commission (%)", "Your share of the sale price."),
    "too_high": (
        "Cost of quoting high (%)",
        "What you lose, in time and lost sales, as a share of the amount you are over.",
    ),
    "too_low": (
        "Cost of quoting low (%)",
        "What you lose, in commission and goodwill, as a share of the amount you are under.",
    ),
}


def show_trade_off(comparison: Comparison) -> None:
    study, everything = comparison.study, with_every_approach(comparison)
    curve = at_every_strength(study, curve_fit(comparison.fit), comparison.costly_share)
    finding, figure = cached_by_digest(
        _curve, replace(everything, tested={**everything.tested, **curve.tested})
    )
    lead(finding)
    left, right = st.columns([6, 5], gap="medium")
    with left:
        chart(figure, key="broker.curve")
    with right:
        show_table(cached_by_digest(tier_table, comparison), "errors-by-tier")
    note(_MEASURES)
    if comparison.fit.is_weighted:
        st.subheader("How much each sale counts", anchor=False)
        finding, figure = cached_by_digest(_weights, comparison)
        st.markdown(literal(finding), help="Statisticians call this the effective sample size.")
        chart(figure, key="broker.weights")
    st.subheader("Every approach", anchor=False)
    show_table(cached_by_digest(approach_table, with_level(everything)), "approaches")


def _curve(comparison: Comparison) -> tuple[str, go.Figure]:
    trade = trade_off(comparison)
    return trade.finding, trade_off_curve(comparison, trade)


def _weights(comparison: Comparison) -> tuple[str, go.Figure]:
    training, currency = comparison.study.training, comparison.study.market.currency
    weights = comparison.fit.weights(training)
    return weight_finding(weights), weights_by_price(training.prices, weights, currency)


def show_bias(comparison: Comparison) -> None:
    finding, figures, table = cached_by_digest(_bias, comparison)
    lead(finding)
    for column, (grouping, title) in zip(st.columns(2), _GROUPINGS.items(), strict=True):
        with column:
            st.markdown(f"**{title}**")
            chart(figures[grouping], key=f"broker.bias.{grouping}")
    note(
        "The homes that sold for most include those that were lucky on the day, so with hindsight "
        "even a sound model looks low on them. Only the second chart shows a gap that you could "
        "act on. Its tenths go by the OLS estimate."
    )
    offer_figures(table.figures, "bias-by-tenth")


def _bias(comparison: Comparison) -> tuple[str, dict[str, go.Figure], FigureTable]:
    reading, currency = bias_reading(comparison), comparison.study.market.currency
    figures = {grouping: bias_by_tenth(reading, grouping, currency) for grouping in _GROUPINGS}
    return reading.finding, figures, bias_table(comparison, reading)


def show_advice(comparison: Comparison) -> None:
    everything = with_every_approach(comparison)
    headline = st.container()
    left, right = st.columns([1, 2], gap="medium")
    with left:
        stakes = Stakes(**{name: _stake(name) for name in _STAKES})
        note(stakes_example(comparison, stakes))
    advice, figure, table = cached_by_digest(
        _advice, everything, stakes, working="Adding up costs…"
    )
    with headline:
        lead(advice.finding)
        note(advice.meaning)
    with right:
        chart(figure, key="broker.costs")
        note("Green marks the cheapest, and any too close to call. Whiskers show 95% intervals.")
        offer_figures(table.figures, "strategy-costs")
    st.subheader("Your home under each strategy", anchor=False)
    everything = with_level(everything)
    with if_possible():
        quotes = cached_by_digest(
            _quotes, everything, tuple(_home(comparison, current_market()).items())
        )
        show_table(quotes, "home-by-strategy")
    note("This is the home on the Estimate page, whose own estimate draws on a fuller model.")
    st.subheader("What staying local gives up", anchor=False)
    st.markdown(literal(local_finding(everything)))


def _stake(name: str) -> float:
    label, meaning = _STAKES[name]
    default = round(100 * getattr(Stakes, name), 1)
    limits = {"min_value": 0.0, "max_value": 100.0, "step": 0.5}
    return (
        kept(
            st.number_input, label, f"broker.{name}", default, format="%.1f", help=meaning, **limits
        )
        / 100
    )


def _advice(comparison: Comparison, stakes: Stakes) -> tuple[Advice, go.Figure, FigureTable]:
    advice = advise(comparison, stakes)
    figure = strategy_costs(advice, comparison.study.market.currency)
    return advice, figure, cost_table(comparison, advice)


def _quotes(comparison: Comparison, facts: tuple[tuple[str, Any], ...]) -> FigureTable:
    return home_table(comparison, dict(facts))


def _home(comparison: Comparison, market: Market) -> dict[str, Any]:
    """The form's facts; any others that the line needs come from similar homes."""
    home = current_home(market)
    needed = [term.column for term in comparison.study.design.terms if term.column.is_feature]
    if any(home.get(column.name) is None for column in needed):
        home = filled_in(current_valuer(market), home)
    return home
