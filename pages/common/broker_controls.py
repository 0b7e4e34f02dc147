"""The Broker page's controls."""

from dataclasses import replace

import streamlit as st

from core.analysis.broker_approaches import APPROACHES, COSTLY_SHARE, STRENGTHS, Fit, fit_of
from core.analysis.broker_quotes import LEVELS
from core.analysis.broker_scores import Comparison, costly_above
from core.analysis.broker_study import Recipe, Study, facts_on_offer
from core.data.market import Market
from core.formats import money, percent
from pages.common.broker_results import at_every_strength
from pages.common.caching import computed
from pages.common.display import literal
from pages.common.widgets import kept

_COSTLY_SHARES = (0.02, 0.03, 0.04, 0.05, 0.06, 0.07, 0.08, 0.1, 0.12, 0.15, 0.2, 0.25, 0.3)
_TESTS = {False: "Every sale in turn (10 folds)", True: "One fifth of the sales"}


def chosen_comparison(market: Market) -> Comparison:
    box = st.container(border=True)
    first, second, third = box.columns(3, gap="medium")
    with first:
        name = _approach()
    with second:
        strength = _strength(Fit(name).is_weighted)
    with box.container(horizontal=True, vertical_alignment="center"):
        st.caption(APPROACHES[name].meaning, width="stretch")
        with st.popover("Model settings", icon=":material/tune:", type="tertiary"):
            recipe = _recipe(market)
    study = computed(Study, market, recipe)
    with third:
        share = _costly_share(study)
    return at_every_strength(study, fit_of(name, strength, share), share)


def with_level(comparison: Comparison) -> Comparison:
    level = kept(
        st.segmented_control,
        "The range should hold",
        "broker.level",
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
        format_func=computed(_thresholds, study).get,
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


def _recipe(market: Market) -> Recipe:
    log_sizes = kept(
        st.toggle,
        "Use the log of skewed sizes",
        "broker.log_sizes",
        True,
        help="Then each 10% of extra size adds the same, and a few huge lots can't tilt the line.",
    )
    log_price = kept(
        st.toggle,
        "Use the log of the price",
        "broker.log_price",
        False,
        help="Then each fact adds a percentage instead of a sum of money.",
    )
    recipe = Recipe(log_sizes=log_sizes, log_price=log_price)
    facts = _facts(market, recipe)
    split = kept(
        st.radio, "Test on", "broker.split", False, options=list(_TESTS), format_func=_TESTS.get
    )
    return replace(recipe, facts=facts, split=split)


def _facts(market: Market, recipe: Recipe) -> tuple[str, ...]:
    study = computed(Study, market, recipe, working="Choosing the facts…")
    selected = [term.column for term in study.design.terms]
    automatic = kept(
        st.toggle,
        "Choose the facts for me",
        "broker.automatic",
        True,
        help="Forward selection adds the most useful fact, one at a time, while it clearly helps.",
    )
    if automatic:
        st.caption(literal(", ".join(column.label for column in selected)))
        return ()
    titles = {column.name: column.title for column in facts_on_offer(market)}
    chosen = kept(
        st.multiselect,
        "Facts in the line",
        "broker.facts",
        [column.name for column in selected],
        options=list(titles),
        format_func=titles.get,
        placeholder="Chosen for you until you add one",
    )
    return tuple(chosen)
