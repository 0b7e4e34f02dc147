"""The price, its range and what to bear in mind about it."""

from html import escape
from typing import TYPE_CHECKING

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.analysis import estimate_words as words
from core.analysis.form import Form, means_absent
from core.analysis.known_homes import seen_sentence
from core.data.market import Facts
from core.formats import money
from pages.common.caching import remembered
from pages.common.display import lead, literal
from pages.common.estimate_terms import current_terms, terms_control
from pages.common.state import workspace

if TYPE_CHECKING:
    from core.models.valuer import Estimate, Valuer

# The price stays in view beside a long form; on a phone, a copy of it rides under the header.
_STYLE = """<style>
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


def show(place: DeltaGenerator, valuer: "Valuer", form: Form, home: Facts) -> "Estimate":
    estimate, currency = _estimate("price", valuer, home), valuer.market.currency
    with place.container(border=True, key="price"):
        st.metric("Estimated price", literal(money(estimate.price, currency)))
        lead(words.range_sentence(estimate, currency))
        if estimate.flags:
            st.warning("  \n".join(f"{literal(flag)}." for flag in estimate.flags))
        identity = (valuer.market.digest, [home.get(name) for name in form.identity])
        if seen := remembered("seen", identity, lambda: seen_sentence(valuer, home)):
            st.info(literal(seen))
        st.caption("\n\n".join(map(literal, _notes(valuer, form, home, estimate))))
        terms_control(valuer)
    _keep_in_view(estimate, currency)
    return estimate


def _estimate(name: str, valuer: "Valuer", home: Facts) -> "Estimate":
    terms = current_terms(valuer)
    inputs = (valuer.market.digest, home, terms)
    return remembered(name, inputs, lambda: valuer.estimate_one(home, terms.level, terms.as_of))


def _keep_in_view(estimate: "Estimate", currency: str) -> None:
    price, span = (
        escape(money(estimate.price, currency)),
        escape(words.range_text(estimate, currency)),
    )
    st.html(f'<div class="price-bar" aria-hidden="true"><b>{price}</b>{span}</div>{_STYLE}')


def _notes(valuer: "Valuer", form: Form, home: Facts, estimate: "Estimate") -> list[str]:
    notes = [words.date_sentence(estimate.valued_at, valuer.index.last if valuer.index else None)]
    if assumed := form.assumed(workspace().home):
        names = {column.name for column in assumed}
        entered = {name: value for name, value in home.items() if name not in names}
        without = _estimate("price without", valuer, entered) if entered else None
        notes.append(words.assumed_sentence(len(assumed), without, valuer.market.currency))
    # The answer turns on which facts are known, so a change of value need not ask again.
    known = {
        name: means_absent(field.column, home[name])
        for name, field in form.fields.items()
        if name in home
    }
    inputs = (valuer.market.digest, known)
    if useful := remembered("useful fact", inputs, lambda: valuer.most_useful_fact(home)):
        notes.append(words.useful_fact_sentence(useful))
    return notes
