"""What do I give up to price costly homes better?"""

import streamlit as st

from core.analysis.broker_findings import how_tested, verdict
from pages.common import broker_bands, broker_choice, broker_model
from pages.common.broker_controls import chosen_comparison
from pages.common.caching import computed
from pages.common.display import lead, note
from pages.common.notices import fragment
from pages.common.state import current_market
from pages.common.views import show_views

VIEWS = {
    "Side by side": broker_bands.show_estimates,
    "Residuals and ranges": broker_bands.show_residuals,
    "The trade-off": broker_choice.show_trade_off,
    "Is OLS really low?": broker_choice.show_bias,
    "Which broker am I?": broker_choice.show_advice,
    "The equation": broker_model.show_equation,
    "Diagnostics": broker_model.show_diagnostics,
}


@fragment
def compare() -> None:
    headline = st.container()
    comparison = chosen_comparison(current_market())
    with headline:
        lead(computed(verdict, comparison))
        note(
            "OLS is the usual price line, in which every sale counts the same. WLS lets some sales "
            f"count for more. {how_tested(comparison)}"
        )
    show_views("broker.view", VIEWS, comparison)


st.title("Broker: OLS vs WLS", anchor=False)
compare()
