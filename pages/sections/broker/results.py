"""The Broker page's cached results, and how it shows a table."""

from dataclasses import replace

import pandas as pd
import streamlit as st

from core.broker.approaches import Fit, every_fit, every_strength
from core.broker.quotes import Quotes
from core.broker.scores import Comparison
from core.broker.study import Study
from core.broker.tables import FigureTable
from core.formats import MINUS
from core.reports.tables import csv_bytes
from pages.common.caching import cached_by_digest
from pages.common.display import download, literal

_TESTING = "Testing on unseen sales…"


def _tested(study: Study, fits: tuple[Fit, ...]) -> dict[Fit, Quotes]:
    return cached_by_digest(Study.test, study, fits, working=_TESTING)


def at_every_strength(study: Study, fit: Fit, costly_share: float) -> Comparison:
    """Every strength is tested at once, so moving the slider fits nothing."""
    return Comparison(study, fit, _tested(study, every_strength(fit)), costly_share)


def with_every_approach(comparison: Comparison) -> Comparison:
    tested = {
        fit: comparison.quotes(fit)
        if fit.is_ols or fit in comparison.tested
        else _tested(comparison.study, (fit,))[fit]
        for fit in every_fit(comparison.fit, comparison.costly_share)
    }
    return replace(comparison, tested=tested)


def show_table(table: FigureTable, name: str) -> None:
    st.table(_escaped(table.text), border="horizontal", hide_index=True)
    offer_figures(table.figures, name)


def offer_figures(figures: pd.DataFrame, name: str) -> None:
    download("Download", f"{name}.csv", lambda: csv_bytes(figures), key=name, type="tertiary")


def _escaped(text: pd.DataFrame) -> pd.DataFrame:
    # A narrow column would otherwise break the line between a minus and its amount.
    joined = MINUS + "\N{WORD JOINER}"
    cells = [[literal(cell).replace(MINUS, joined) for cell in row] for row in text.to_numpy()]
    return pd.DataFrame(cells, columns=text.columns)
