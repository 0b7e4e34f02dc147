"""What is this home worth, how sure is that, and why?"""

import streamlit as st

from pages.common.home import current_form, current_home
from pages.common.notices import fragment
from pages.common.valuer import current_valuer, valuer_if_ready
from pages.sections.estimate import facts, price, reopened, tabs

_WIDTHS = [1, 2]


@fragment
def price_a_home() -> None:
    # Always there, so that the fields keep their places and the focus.
    above = st.container()
    market = reopened.market_to_price_on(above)
    form, home = current_form(market), current_home(market)
    # The form never waits for the fit, and once there is a fit the price never waits for the form.
    if (valuer := valuer_if_ready(market)) is None:
        left, right = st.columns(_WIDTHS, gap="medium")
        facts.show(right, form, home, None)
        with left:
            current_valuer(market)
        st.rerun()
    answer = price.answer(valuer, form, home)
    left, right = st.columns(_WIDTHS, gap="medium")
    price.show(left, valuer, form, answer)
    facts.show(right, form, home, valuer if answer.estimate else None)
    if answer.estimate:
        reopened.show_changes(above, valuer, answer.facts, answer.estimate)
    tabs.show(valuer, answer.facts, answer.estimate)


st.title("What is this home worth?", anchor=False)
st.html(price.STYLE)
price_a_home()
