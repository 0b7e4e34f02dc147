"""The Broker page's regression in full: its equation and its diagnostics.

statsmodels takes a second to import, so the modules that use it load when their tab opens.
"""

from typing import TYPE_CHECKING

import plotly.graph_objects as go
import streamlit as st

from core.broker.approaches import OLS, Fit
from core.broker.scores import Comparison
from core.broker.study import Study
from core.broker.tables import FigureTable
from core.charts.quantiles import qq_plot
from pages.common.caching import cached_by_digest
from pages.common.display import chart, lead, literal, note
from pages.common.views import choice
from pages.sections.broker.results import offer_figures, show_table

if TYPE_CHECKING:
    from core.broker.diagnostics import Diagnostics


def show_equation(comparison: Comparison) -> None:
    from core.broker.equation import equations

    result = cached_by_digest(equations, comparison, working="Fitting the line to all sales…")
    lead(result.finding)
    regressions = result.regressions
    for column, regression in zip(st.columns(len(regressions)), regressions, strict=True):
        column.markdown(f"**{regression.title}**")
        column.code(regression.equation, language=None, wrap_lines=True)
    st.subheader("What each fact is worth", anchor=False)
    note(result.notes)
    show_table(FigureTable(result.coefficients, result.worth), "coefficients")


def show_diagnostics(comparison: Comparison) -> None:
    headline, fit = st.container(), OLS
    if comparison.fit.is_weighted:
        fit = comparison.pair[choice("Fit to check", "broker.checked", list(comparison.pair))]
    checks, figures = cached_by_digest(_checked, comparison.study, fit, working="Checking the fit…")
    with headline:
        lead(checks.finding)
    readings = {
        "Are errors bell-shaped? (Q-Q)": checks.shape_reading,
        "Do errors grow with price? (scale-location)": checks.spread_reading,
        "Does one sale bend the line?": checks.influence_reading,
    }
    cells = [*st.columns(2, gap="medium"), *st.columns(2, gap="medium")]
    for cell, (question, reading), figure in zip(cells, readings.items(), figures, strict=False):
        with cell:
            _reading(question, reading)
            chart(figure, key=f"broker.check.{question}")
    with cells[-1]:
        _reading("Is the noise even? (Breusch-Pagan)", checks.evenness_reading)
        _reading("Do facts repeat each other? (VIF)", checks.overlap_reading)
        show_table(FigureTable(checks.inflation, checks.inflation_text), "variance-inflation")
    with cells[2]:
        offer_figures(checks.table, "influence")
    note("These checks are of the fit to all sales. Those of WLS are of its weighted errors.")


def _checked(study: Study, fit: Fit) -> tuple["Diagnostics", list[go.Figure]]:
    from core.broker.diagnostics import diagnose
    from core.charts.broker.checks import influence, scale_location

    checks = diagnose(study, fit)
    return checks, [
        qq_plot(checks.residuals, "Error in standard deviations"),
        scale_location(checks, study.market.currency),
        influence(checks),
    ]


def _reading(question: str, answer: str) -> None:
    st.markdown(f"**{question}**  \n{literal(answer)}")
