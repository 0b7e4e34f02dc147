"""What are these homes worth, and which need a second look?"""

import streamlit as st

from pages.common import list_results, list_source
from pages.common.state import current_market
from pages.common.valuer import current_valuer

market = current_market()

st.title("Price a list", anchor=False)
source = list_source.choose(market)
list_results.show(current_valuer(market), source)
