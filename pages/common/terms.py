"""The level of the range and the valuation date, which one home and a list share."""

from dataclasses import dataclass
from datetime import date
from typing import TYPE_CHECKING

import pandas as pd
import streamlit as st

from core.formats import counted, percent
from pages.common.caching import cached_by_key
from pages.common.display import note
from pages.common.state import workspace
from pages.common.views import section
from pages.common.widgets import kept, widget_key

if TYPE_CHECKING:
    from core.models.valuer.model import Estimate, Valuer

_USUAL_LEVEL = 90
_DATE_LIMITS = (date(1900, 1, 1), date(2100, 1, 1))


@dataclass(frozen=True)
class Terms:
    level: float
    as_of: pd.Timestamp | None

    def are_those_of(self, estimate: "Estimate") -> bool:
        return self.level == estimate.level and estimate.valued_at in (None, self.as_of)


@dataclass(frozen=True)
class TermSettings:
    level: str
    date: str


USUAL_TERMS = TermSettings("estimate.level", "estimate.date")
# A reopened valuation has its own, which leave with it.
HOME_TERMS = TermSettings("home.level", "home.date")


def current_terms(valuer: "Valuer", names: TermSettings = USUAL_TERMS) -> Terms:
    settings = workspace().settings
    level = min(settings.get(names.level, _USUAL_LEVEL), _highest_level(valuer)) / 100
    chosen = settings.get(names.date)
    return Terms(level, pd.Timestamp(chosen) if chosen else latest_date(valuer))


def latest_date(valuer: "Valuer") -> pd.Timestamp | None:
    """Today, or the last sale's date if that is too long ago."""
    key = ("latest date", valuer.market.digest, date.today())
    return cached_by_key(key, lambda: valuer.valuation_date(date.today()))


def terms_control(valuer: "Valuer", names: TermSettings = USUAL_TERMS) -> None:
    panel = section("Range and date", "settings", "terms")
    if panel.open:
        with panel:
            _level(valuer, names.level)
            if valuer.index is not None:
                _date(names.date)


def _highest_level(valuer: "Valuer") -> int:
    return int(valuer.highest_level * 100 + 1e-9)


def _level(valuer: "Valuer", name: str) -> None:
    level = kept(
        st.slider,
        "Range level",
        name,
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


def _date(name: str) -> None:
    settings, key = workspace().settings, widget_key(name)
    st.session_state[key] = date.fromisoformat(settings[name]) if settings.get(name) else None

    def store() -> None:
        chosen = st.session_state[key]
        workspace().settings[name] = chosen.isoformat() if chosen else None

    st.date_input(
        "Valuation date", None, *_DATE_LIMITS, key=key, on_change=store, format="YYYY-MM-DD"
    )
    note("Leave it blank for today, or for the last sale's date if that is over two years ago.")
