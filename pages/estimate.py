"""What is this home worth, how sure is that, and why?"""

import streamlit as st

from pages.common import estimate_form, estimate_price, estimate_tabs
from pages.common.home import current_form, current_home
from pages.common.state import current_market
from pages.common.valuer import current_valuer, valuer_if_ready
from pages.common.views import if_possible


# As a fragment, a change to the form skips the navigation and the sidebar.
@st.fragment
@if_possible()
def price_a_home() -> None:
    market = current_market()
    form, home = current_form(market), current_home(market)
    answer, questions = st.columns([1, 2], gap="medium")

    # The form never waits for the fit, and once there is a fit the price never waits for the form.
    if valuer := valuer_if_ready(market):
        estimate = estimate_price.show(answer, valuer, form, home)
        estimate_form.show(questions, form, home, valuer)
    else:
        estimate_form.show(questions, form, home, None)
        with answer:
            current_valuer(market)
        st.rerun()
    estimate_tabs.show(valuer, home, estimate)


st.title("What is this home worth?", anchor=False)
price_a_home()
