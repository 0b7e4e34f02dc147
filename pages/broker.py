"""What do I give up to price costly homes better?"""

import streamlit as st

from core.broker.findings import how_tested, verdict
from pages.common.caching import cached_by_digest
from pages.common.display import lead, note
from pages.common.notices import fragment
from pages.common.state import current_market
from pages.common.views import show_views
from pages.sections.broker import bands, choice, model
from pages.sections.broker.controls import chosen_comparison

VIEWS = {
    "Side by side": bands.show_estimates,
    "Residuals and ranges": bands.show_residuals,
    "The trade-off": choice.show_trade_off,
    "Is OLS really low?": choice.show_bias,
    "Which broker am I?": choice.show_advice,
    "The equation": model.show_equation,
    "Diagnostics": model.show_diagnostics,
}


@fragment
def compare() -> None:
    headline = st.container()
    comparison = chosen_comparison(current_market())
    with headline:
        lead(cached_by_digest(verdict, comparison))
        note(
            "OLS is the usual price line, in which every sale counts the same. WLS lets some sales "
            f"count for more. {how_tested(comparison)}"
        )
    show_views("broker.view", VIEWS, comparison)


st.title("Broker: OLS vs WLS", anchor=False)
compare()
