"""The price, its range and what to bear in mind about it."""

import math
from dataclasses import dataclass, field
from html import escape
from typing import TYPE_CHECKING

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.data.columns import Column
from core.data.market import Facts
from core.data.parts import means_absent
from core.errors import InputError
from core.formats import money
from core.pricing import words
from core.pricing.form.fields import Form
from core.pricing.known_homes import seen_sentence
from pages.common.caching import cached_by_key, cached_for_visitor
from pages.common.display import lead, literal
from pages.common.home import REOPENED, in_units_of, linked_valuation
from pages.common.state import workspace
from pages.common.terms import HOME_TERMS, USUAL_TERMS, current_terms, terms_control

if TYPE_CHECKING:
    from core.models.valuer.model import Estimate, Valuer

# The price stays in view beside a long form; on a phone, a copy of it rides under the header.
STYLE = """<style>
.st-key-price [data-testid="stMetricValue"] { font-size: clamp(1.8rem, 3.2vw, 2.8rem); }
.st-key-price [data-testid="stMetricValue"] * { font-weight: 700; white-space: normal; }
.st-key-price [data-testid="stCaptionContainer"] p { line-height: 1.35; }
[data-testid="stLayoutWrapper"]:has(> .st-key-price) { position: sticky; top: 4.5rem; }
/* A blank field has nothing to step from. */
[data-testid="stNumberInput"]:has(input:placeholder-shown) [data-testid^="stNumberInputStep"] {
  display: none;
}
.range-meter { position: relative; height: 1rem; }
.range-meter * { position: absolute; border-radius: 1rem; transition: left 0.4s, right 0.4s; }
.range-meter .market { inset: 0.3rem var(--market-right) 0.3rem var(--market-left); }
.range-meter .home { inset: 0.15rem var(--home-right) 0.15rem var(--home-left); }
.range-meter .price { inset: -0.1rem auto -0.1rem var(--price); width: 3px; }
div:has(> .price-bar), div:has(> div > .price-bar) { display: contents; }
.price-bar { display: none; }
@media (prefers-reduced-motion) { .range-meter * { transition: none; } }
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
# Its marks are placed by a style of their own, so that they slide and are not drawn anew.
_METER = (
    '<div class="range-meter" aria-hidden="true">'
    '<i class="market" style="background: #8a949e59"></i>'
    '<i class="home" style="background: #3d9bd6"></i>'
    '<i class="price" style="background: currentColor"></i></div>'
)


@dataclass(frozen=True)
class Answer:
    # The facts that the estimate rests on.
    facts: Facts
    # None for a home that can't be priced. `notes` then has the reason.
    estimate: "Estimate | None"
    # That of a home with no fact given.
    typical: "Estimate"
    notes: list[str] = field(default_factory=list)
    # Whether the model has seen this home's own sale, in a sentence.
    seen: str = ""


def answer(valuer: "Valuer", form: Form, home: Facts) -> Answer:
    """Worked out before anything is drawn: the browser redoes the page for each piece it gets."""
    market, saved = valuer.market, linked_valuation(REOPENED)
    terms = current_terms(valuer, HOME_TERMS if saved else USUAL_TERMS)
    level, as_of = terms.level, terms.as_of
    typical = cached_by_key(
        ("typical", market.digest, terms), lambda: valuer.estimate_one({}, level, as_of)
    )
    given = home
    if saved and saved.home == workspace().home and terms.are_those_of(saved.estimate):
        home, estimate = form.valid(in_units_of(market, saved.assumed)) | dict(home), saved.estimate
    else:
        try:
            estimate = cached_for_visitor(
                "price",
                (market.digest, home, terms),
                lambda: valuer.estimate_one(home, level, as_of),
            )
        except InputError as error:
            return Answer(home, None, typical, [str(error)])
    notes = [
        words.progress_sentence(form, given, estimate, typical, _most_useful(valuer, form, given)),
        words.date_sentence(estimate.valued_at, valuer.index.last if valuer.index else None),
    ]
    identity = (market.digest, [home.get(name) for name in form.identity])
    seen = cached_for_visitor("seen", identity, lambda: seen_sentence(valuer, home))
    return Answer(home, estimate, typical, notes, seen)


def _most_useful(valuer: "Valuer", form: Form, home: Facts) -> Column | None:
    """It turns on which facts are known, so a change of value need not ask again."""
    known = {
        name: means_absent(field.column, home[name])
        for name, field in form.fields.items()
        if name in home
    }
    inputs = (valuer.market.digest, known)
    return cached_for_visitor("useful fact", inputs, lambda: valuer.most_useful_fact(home))


def show(place: DeltaGenerator, valuer: "Valuer", form: Form, found: Answer) -> None:
    from core.models.valuer.flags import FEW_FACTS

    estimate, currency = found.estimate, valuer.market.currency
    is_blank = not form.describes(found.facts)
    price = money(estimate.price, currency) if estimate else "No estimate"
    with place.container(border=True, key="price"):
        st.metric("Typical price" if is_blank else "Estimated price", literal(price))
        if estimate is None:
            reason = found.notes[0].removeprefix("No estimate: ")
            st.warning(literal(reason[0].upper() + reason[1:]))
        else:
            lead(words.range_sentence(estimate, currency, "here" if is_blank else "like this"))
            st.html(_METER)
            st.caption("\n\n".join(map(literal, found.notes)))
            # The meter and its caption already say how much is unknown.
            if flags := [flag for flag in estimate.flags if flag != FEW_FACTS]:
                st.warning("  \n".join(f"{literal(flag)}." for flag in flags))
            if found.seen:
                st.info(literal(found.seen))
        terms_control(valuer, HOME_TERMS if linked_valuation(REOPENED) else USUAL_TERMS)
    span = escape(words.range_text(estimate, currency)) if estimate else ""
    marks = _marks(estimate or found.typical, found.typical)
    st.html(f'<div class="price-bar" aria-hidden="true"><b>{escape(price)}</b>{span}{marks}</div>')


def _marks(home: "Estimate", market: "Estimate") -> str:
    """The home's range over the whole market's, on a scale of logs."""
    low, high = min(home.low, market.low), max(home.high, market.high)

    def at(price: float) -> float:
        return 100 * math.log(price / low) / (math.log(high / low) or 1)

    places = {
        "market-left": at(market.low),
        "market-right": 100 - at(market.high),
        "home-left": at(home.low),
        "home-right": 100 - at(home.high),
        "price": at(home.price),
    }
    values = "".join(f"--{name}: {place:.1f}%;" for name, place in places.items())
    return f"<style>.range-meter {{{values}}}</style>"
