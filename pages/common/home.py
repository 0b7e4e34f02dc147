"""The home on the Estimate form."""

from typing import Any

from core.analysis.form import Form, form_for
from core.data.market import Market
from pages.common.caching import computed
from pages.common.state import workspace


def current_form(market: Market) -> Form:
    return computed(form_for, market)


def current_home(market: Market) -> dict[str, Any]:
    """The form's facts, assumed ones included, and a known home's address and identifier."""
    return current_form(market).home(workspace().home)
