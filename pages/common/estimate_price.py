"""The price, its range and what to bear in mind about it."""

from dataclasses import dataclass
from html import escape
from typing import TYPE_CHECKING

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.analysis import estimate_words as words
from core.analysis.form import Form, means_absent
from core.analysis.known_homes import seen_sentence
from core.data.columns import Column
from core.data.market import Facts
from core.formats import money
from pages.common.caching import remembered
from pages.common.display import lead, literal
from pages.common.estimate_terms import current_terms, terms_control
from pages.common.state import workspace

if TYPE_CHECKING:
    from core.models.valuer import Estimate, Valuer

# The price stays in view beside a long form; on a phone, a copy of it rides under the header.
STYLE = """<style>
.st-key-price [data-testid="stMetricValue"] { font-size: clamp(1.8rem, 3.2vw, 2.8rem); }
.st-key-price [data-testid="stMetricValue"] * { font-weight: 700; white-space: normal; }
.st-key-price [data-testid="stCaptionContainer"] p { line-height: 1.35; }
[data-testid="stWidgetLabel"] em, [data-testid="stNumberInput"]:has(em) input { opacity: 0.65; }
[data-testid="stLayoutWrapper"]:has(> .st-key-price) { position: sticky; top: 4.5rem; }
div:has(> .price-bar), div:has(> div > .price-bar) { display: contents; }
.price-bar { display: none; }
@media (max-width: 640px) {
  .st-key-price [data-testid="stMetricValue"] { font-size: 2.4rem; }
  .price-bar {
    display: flex; justify-content: space-between; align-items: baseline; padding: 0.2rem 1rem;
    position: fixed; inset: 3.5rem 0 auto; z-index: 999990; background: #0B6BA8; color: white;
  }
  .price-bar b { font-size: 1.25rem; }
  [data-testid="stMain"] h1 { margin-top: 3rem; }
}
</style>"""


@dataclass(frozen=True)
class Answer:
    estimate: "Estimate"
    # Whether the model has seen this home's own sale, in a sentence.
    seen: str | None
    notes: list[str]


def answer(valuer: "Valuer", form: Form, home: Facts) -> Answer:
    """Worked out before anything is drawn: the browser redoes the page for each piece it gets."""
    market, terms = valuer.market, current_terms(valuer)
    assumed = [column.name for column in form.assumed(workspace().home)]
    entered = {name: value for name, value in home.items() if name not in assumed}
    homes = [home, entered] if assumed and entered else [home]
    estimate, *without = remembered(
        "price",
        (market.digest, homes, terms),
        lambda: valuer.estimate_each(homes, terms.level, terms.as_of),
    )
    notes = [words.date_sentence(estimate.valued_at, valuer.index.last if valuer.index else None)]
    if assumed:
        notes.append(words.assumed_sentence(len(assumed), market.currency, *without))
    if useful := _most_useful(valuer, form, home):
        notes.append(words.useful_fact_sentence(useful))
    identity = (market.digest, [home.get(name) for name in form.identity])
    return Answer(
        estimate, remembered("seen", identity, lambda: seen_sentence(valuer, home)), notes
    )


def _most_useful(valuer: "Valuer", form: Form, home: Facts) -> Column | None:
    """It turns on which facts are known, so a change of value need not ask again."""
    known = {
        name: means_absent(field.column, home[name])
        for name, field in form.fields.items()
        if name in home
    }
    inputs = (valuer.market.digest, known)
    return remembered("useful fact", inputs, lambda: valuer.most_useful_fact(home))


def show(place: DeltaGenerator, valuer: "Valuer", found: Answer) -> None:
    estimate, currency = found.estimate, valuer.market.currency
    price = money(estimate.price, currency)
    with place.container(border=True, key="price"):
        st.metric("Estimated price", literal(price))
        lead(words.range_sentence(estimate, currency))
        if estimate.flags:
            st.warning("  \n".join(f"{literal(flag)}." for flag in estimate.flags))
        if found.seen:
            st.info(literal(found.seen))
        st.caption("\n\n".join(map(literal, found.notes)))
        terms_control(valuer)
    span = escape(words.range_text(estimate, currency))
    st.html(f'<div class="price-bar" aria-hidden="true"><b>{escape(price)}</b>{span}</div>')
