"""What are these homes worth, and which need a second look?"""

import streamlit as st

from pages.common.state import current_market
from pages.common.valuer import current_valuer
from pages.sections.price_a_list import homes, results

market = current_market()

st.title("Price a list", anchor=False)
source = homes.choose(market)
results.show(current_valuer(market), source)
