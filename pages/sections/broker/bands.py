"""OLS beside the chosen fit: estimates against prices, and errors inside their bands."""

from dataclasses import replace

import streamlit as st

from core.broker.approaches import OLS
from core.broker.findings import band_finding, cautions
from core.broker.scores import Comparison
from core.broker.tables import FigureTable, coverage_table
from core.charts.broker.bands import Panel, draw_panels
from pages.common.caching import cached_by_digest
from pages.common.display import chart, literal, note
from pages.sections.broker.controls import at_level, with_level
from pages.sections.broker.results import show_table

_ERROR = (
    "The error is the root mean squared error (RMSE): a usual miss, with large misses counting "
    "for more."
)
_BANDS = (
    "The flat rule gives every home the same margin, a multiple of the standard deviation (SD) of "
    "the errors. The proper range is a prediction interval, worked out for each home. Thirds go "
    "by the OLS estimate, so every row of the table is about the same homes."
)


def show_estimates(comparison: Comparison) -> None:
    panels, legend, _, _ = cached_by_digest(_view, at_level(comparison))
    for side, (column, panel) in enumerate(zip(st.columns(2), panels, strict=True)):
        with column:
            st.markdown(f"**{panel.title}**  \n{literal(panel.summary)}", help=_ERROR)
            chart(panel.against_actual, key=f"broker.actual.{side}")
    note(legend)


def show_residuals(comparison: Comparison) -> None:
    top = st.container()
    panels, _, finding, coverage = cached_by_digest(_view, with_level(comparison))
    top.markdown(f"**{literal(finding)}**", help=_BANDS)
    for side, (column, panel) in enumerate(zip(st.columns(2), panels, strict=True)):
        with column:
            st.markdown(f"**{panel.title}**")
            chart(panel.residual_bands, key=f"broker.residuals.{side}")
    show_table(coverage, "coverage")


def _view(comparison: Comparison) -> tuple[list[Panel], str, str, FigureTable]:
    # Cached without the strength, so that moving the slider draws nothing new.
    panels, legend = cached_by_digest(draw_panels, replace(comparison, fit=OLS))
    pair = [panels[OLS], panels[comparison.fit]]
    notes = " ".join([legend, *cautions(comparison)])
    return pair, notes, band_finding(comparison), coverage_table(comparison)
