"""What is this home worth, how sure is that, and why?"""

import streamlit as st

from pages.common import estimate_form, estimate_price, estimate_tabs
from pages.common.home import current_form, current_home
from pages.common.state import current_market
from pages.common.valuer import current_valuer, valuer_if_ready
from pages.common.views import if_possible

_WIDTHS = [1, 2]


# As a fragment, a change to the form skips the navigation and the sidebar.
@st.fragment
@if_possible()
def price_a_home() -> None:
    market = current_market()
    form, home = current_form(market), current_home(market)
    # The form never waits for the fit, and once there is a fit the price never waits for the form.
    if (valuer := valuer_if_ready(market)) is None:
        left, right = st.columns(_WIDTHS, gap="medium")
        estimate_form.show(right, form, home, None)
        with left:
            current_valuer(market)
        st.rerun()
    answer = estimate_price.answer(valuer, form, home)
    left, right = st.columns(_WIDTHS, gap="medium")
    estimate_price.show(left, valuer, answer)
    estimate_form.show(right, form, home, valuer)
    estimate_tabs.show(valuer, home, answer.estimate)


st.title("What is this home worth?", anchor=False)
st.html(estimate_price.STYLE)
price_a_home()
