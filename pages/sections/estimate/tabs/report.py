"""The client report: who it is from, the recommended price, and the downloads."""

from base64 import b64decode, b64encode
from html import escape

import streamlit as st

from core.comparables.grid import Grid
from core.data.market import Facts
from core.errors import InputError
from core.formats import money
from core.models.valuer.model import Estimate, Valuer
from core.reports.client import Broker, compose_report, summary, title_of
from core.reports.grid import grid_workbook
from core.reports.logo import SUFFIXES, shrunk_logo
from core.reports.pdf.document import printing_warning, report_pdf
from pages.common.display import download, lead, literal, note
from pages.common.state import undoable, workspace
from pages.common.widgets import kept, widget_key
from pages.sections.estimate.grid.controls import recheck_notice
from pages.sections.estimate.grid.edits import current_grid

_BROKER, _LOGO = "report.broker", "report.logo"
_TITLE, _PRICE = "home.report_title", "home.recommended_price"
_LOGO_STYLE = "max-height: 64px; max-width: 160px; padding: 6px; background: white"


def show(valuer: Valuer, home: Facts, estimate: Estimate) -> None:
    market, grid = valuer.market, current_grid(valuer, home, estimate)
    recheck_notice()
    about_home, about_broker = st.columns(2, gap="medium")
    with about_home:
        options = {"placeholder": title_of(market, home), "max_chars": 120}
        title = kept(st.text_input, "Address or title", _TITLE, "", **options)
        recommended = _recommended_price(grid)
    with about_broker:
        name = kept(st.text_input, "Your name or firm", _BROKER, "", max_chars=80)
        broker = Broker(name, _logo())

    def pdf() -> bytes:
        report = compose_report(valuer, home, estimate, grid, title=title, recommended=recommended)
        return report_pdf([report], broker)

    def workbook() -> bytes:
        return grid_workbook([(title or title_of(market, home), grid)])

    # What typing changes stands below the buttons, which must not move from under a click.
    with st.container(horizontal=True):
        download("Download the report (PDF)", "pricing-report.pdf", pdf, type="primary")
        download("Download the grid (Excel)", "comparables.xlsx", workbook)
    lead(summary(estimate, recommended, market.currency))
    if warning := printing_warning(grid, title or title_of(market, home), name):
        st.warning(literal(warning))
    note(
        "The report has the price and its range, the reasons, your comparables grid, the location, "
        "the market trend and the method's measured accuracy. It is not an appraisal, and says so."
    )


def _recommended_price(grid: Grid) -> float | None:
    price = kept(
        st.number_input,
        "Your recommended price",
        _PRICE,
        None,
        value=None,
        min_value=0.0,
        step=10.0**-grid.places,
        format="%.12g",
        placeholder=f"The estimate, {money(grid.estimate, grid.currency)}",
    )
    return price or None


def _logo() -> bytes | None:
    settings = workspace().settings
    if _LOGO in settings:
        with st.container(horizontal=True, vertical_alignment="center"):
            source = escape(f"data:image/png;base64,{settings[_LOGO]}")
            st.html(f'<img src="{source}" alt="Your logo" style="{_LOGO_STYLE}">', width="content")
            st.button("Remove the logo", on_click=_remove_logo)
        return b64decode(settings[_LOGO])
    upload = st.file_uploader("Your logo", SUFFIXES, key=widget_key(_LOGO), max_upload_size=20)
    if upload:
        try:
            settings[_LOGO] = b64encode(shrunk_logo(upload.getvalue(), upload.name)).decode()
            st.rerun()
        except InputError as error:
            st.warning(literal(error))
    return None


def _remove_logo() -> None:
    with undoable("Removed the logo"):
        workspace().settings.pop(_LOGO, None)
