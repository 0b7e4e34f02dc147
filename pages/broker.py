"""What do I give up to price costly homes better?"""

import streamlit as st

from core.analysis.broker_findings import how_tested, verdict
from pages.common import broker_bands, broker_choice, broker_model
from pages.common.broker_controls import chosen_comparison
from pages.common.broker_results import of_comparison
from pages.common.display import lead, note
from pages.common.state import current_market
from pages.common.views import show_views

st.title("Broker: OLS vs WLS")
market = current_market()
headline = st.container()
comparison = chosen_comparison(market)

with headline:
    lead(of_comparison(verdict, comparison))
    note(
        "OLS is the usual price line, in which every sale counts the same. WLS lets some sales "
        f"count for more. {how_tested(comparison)}"
    )

show_views(
    "broker.view",
    market,
    {
        "Side by side": lambda _: broker_bands.show(comparison),
        "The trade-off": lambda _: broker_choice.show_trade_off(comparison),
        "Is OLS really low?": lambda _: broker_choice.show_bias(comparison),
        "Which broker am I?": lambda _: broker_choice.show_advice(comparison, market),
        "The equation": lambda _: broker_model.show_equation(comparison),
        "Diagnostics": lambda _: broker_model.show_diagnostics(comparison),
    },
)
