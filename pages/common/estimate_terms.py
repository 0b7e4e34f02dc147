"""The level of the range and the valuation date, which one home and a list share."""

from dataclasses import dataclass
from datetime import date
from typing import TYPE_CHECKING

import pandas as pd
import streamlit as st

from core.formats import counted, percent
from pages.common.caching import shared
from pages.common.display import note
from pages.common.state import workspace
from pages.common.views import section
from pages.common.widgets import kept, widget_key

if TYPE_CHECKING:
    from core.models.valuer import Valuer

_LEVEL, _DATE = "estimate.level", "estimate.date"
_USUAL_LEVEL = 90
_DATE_LIMITS = (date(1900, 1, 1), date(2100, 1, 1))


@dataclass(frozen=True)
class Terms:
    level: float
    as_of: pd.Timestamp | None


def current_terms(valuer: "Valuer") -> Terms:
    settings = workspace().settings
    level = min(settings.get(_LEVEL, _USUAL_LEVEL), _highest_level(valuer)) / 100
    return Terms(
        level, pd.Timestamp(settings[_DATE]) if settings.get(_DATE) else latest_date(valuer)
    )


def latest_date(valuer: "Valuer") -> pd.Timestamp | None:
    """Today, or the last sale's date if that is too long ago."""
    key = ("latest date", valuer.market.digest, date.today())
    return shared(key, lambda: valuer.valuation_date(date.today()))


def terms_control(valuer: "Valuer") -> None:
    panel = section("Range and date", "settings", "terms")
    if panel.open:
        with panel:
            _level(valuer)
            if valuer.index is not None:
                _date(valuer)


def _highest_level(valuer: "Valuer") -> int:
    return int(valuer.highest_level * 100 + 1e-9)


def _level(valuer: "Valuer") -> None:
    level = kept(
        st.slider,
        "Range level",
        _LEVEL,
        _USUAL_LEVEL,
        min_value=50,
        max_value=99,
        format="%d%%",
        help="The share of such homes that sell within the range. A surer range is wider.",
    )
    if level > (highest := _highest_level(valuer)):
        st.warning(
            f"{counted(len(valuer.market), 'sale')} can't support a {percent(level / 100)} range. "
            f"The range shown is the highest that they can: {percent(highest / 100)}."
        )


def _date(valuer: "Valuer") -> None:
    settings, key = workspace().settings, widget_key(_DATE)
    st.session_state[key] = date.fromisoformat(settings[_DATE]) if settings.get(_DATE) else None

    def store() -> None:
        chosen = st.session_state[key]
        settings[_DATE] = chosen.isoformat() if chosen else None

    st.date_input(
        "Valuation date", None, *_DATE_LIMITS, key=key, on_change=store, format="YYYY-MM-DD"
    )
    note("Leave it blank for today, or for the last sale's date if that is over two years ago.")
