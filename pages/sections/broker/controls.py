"""The Broker page's controls."""

from dataclasses import replace

import streamlit as st

from core.broker.approaches import APPROACHES, COSTLY_SHARE, STRENGTHS, Fit, fit_of
from core.broker.quotes import LEVELS
from core.broker.scores import Comparison, costly_above
from core.broker.study import Specification, Study, facts_on_offer
from core.data.market import Market
from core.formats import money, percent
from pages.common.caching import cached_by_digest
from pages.common.display import literal
from pages.common.state import workspace
from pages.common.views import section
from pages.common.widgets import kept
from pages.sections.broker.results import at_every_strength

_LEVEL, _AUTOMATIC, _FACTS = "broker.level", "broker.automatic", "broker.facts"
_COSTLY_SHARES = (0.02, 0.03, 0.04, 0.05, 0.06, 0.07, 0.08, 0.1, 0.12, 0.15, 0.2, 0.25, 0.3)
_CHOOSING = "Choosing the facts…"
_SWITCHES = {
    "log_sizes": (
        "Use the log of skewed sizes",
        "Then each 10% of extra size adds the same, and a few huge lots can't tilt the line.",
    ),
    "log_price": (
        "Use the log of the price",
        "Then each fact adds a percentage instead of a sum of money.",
    ),
    "split": (
        "Test on one fifth of the sales only",
        "A train/test split. Otherwise every sale is tested in turn, in 10 folds.",
    ),
}


def chosen_comparison(market: Market) -> Comparison:
    box = st.container(border=True)
    first, second, third = box.columns(3, gap="medium")
    with first:
        name = _approach()
    with second:
        strength = _strength(Fit(name).is_weighted)
    specification = _recipe(market)
    with box.container(horizontal=True):
        st.caption(APPROACHES[name].meaning, width="stretch")
        fold = section("Model settings", "tune")
    if fold.open:
        with fold:
            _settings(market, specification)
    study = cached_by_digest(Study, market, specification, working=_CHOOSING)
    with third:
        share = _costly_share(study)
    return at_every_strength(study, fit_of(name, strength, share), share)


def at_level(comparison: Comparison) -> Comparison:
    """At the level last chosen, in a view that does not offer the choice."""
    level = workspace().settings.get(_LEVEL)
    return replace(comparison, level=level) if level in LEVELS else comparison


def with_level(comparison: Comparison) -> Comparison:
    level = kept(
        st.segmented_control,
        "The range should hold",
        _LEVEL,
        comparison.level,
        options=LEVELS,
        format_func=percent,
        required=True,
        help="The share of sales meant to fall inside the range. A higher share needs a wider one.",
    )
    return replace(comparison, level=level)


def _approach() -> str:
    names = [name for name in APPROACHES if name != "ols"]
    return kept(
        st.selectbox,
        "Compare OLS with",
        "broker.approach",
        names[0],
        options=names,
        format_func=lambda name: APPROACHES[name].label,
        help="The first three are weighted least squares (WLS). The last two use no weights.",
    )


def _strength(applies: bool) -> float:
    return kept(
        st.slider,
        "Strength of the weights",
        "broker.strength",
        1.0,
        min_value=STRENGTHS[0],
        max_value=STRENGTHS[-1],
        step=STRENGTHS[1],
        disabled=not applies,
        help="0 is plain OLS, 1 gives the standard weights, and 2 squares them.",
    )


def _costly_share(study: Study) -> float:
    return kept(
        st.select_slider,
        "Costly means above",
        "broker.costly_share",
        COSTLY_SHARE,
        options=_COSTLY_SHARES[::-1],
        format_func=cached_by_digest(_thresholds, study).get,
        help="Homes that sold for more than this are costly. The rest are ordinary.",
    )


def _thresholds(study: Study) -> dict[float, str]:
    currency = study.market.currency
    return {
        share: literal(
            f"{money(costly_above(study.prices, share), currency)} (top {percent(share)})"
        )
        for share in _COSTLY_SHARES
    }


def _recipe(market: Market) -> Specification:
    """As the settings stand, whether or not they are on show."""
    settings, offered = workspace().settings, cached_by_digest(_titles, market)
    switches = {
        name: settings.get(f"broker.{name}", getattr(Specification, name)) for name in _SWITCHES
    }
    facts = () if settings.get(_AUTOMATIC, True) else tuple(settings.get(_FACTS, ()))
    return Specification(facts=facts if set(facts) <= set(offered) else (), **switches)


def _titles(market: Market) -> dict[str, str]:
    return {column.name: column.title for column in facts_on_offer(market)}


def _settings(market: Market, specification: Specification) -> None:
    for name, (label, meaning) in _SWITCHES.items():
        kept(st.toggle, label, f"broker.{name}", getattr(Specification, name), help=meaning)
    study = cached_by_digest(Study, market, replace(specification, facts=()), working=_CHOOSING)
    selected = [term.column for term in study.design.terms]
    meaning = "Forward selection adds the most useful fact, one at a time, while it clearly helps."
    if kept(st.toggle, "Choose the facts for me", _AUTOMATIC, True, help=meaning):
        st.caption(literal(", ".join(column.label for column in selected)))
        return
    titles = cached_by_digest(_titles, market)
    kept(
        st.multiselect,
        "Facts in the line",
        _FACTS,
        [column.name for column in selected],
        options=list(titles),
        format_func=titles.get,
        placeholder="Chosen for you until you add one",
    )
