"""Using one entry: its plot, its price for the Estimate form's home, and a priced test file."""

import pandas as pd
import streamlit as st

from core.charts.lab import loss_curves
from core.charts.predictions import predicted_against_actual
from core.formats import counted, money
from core.models.lab import Entry, Lab, findings
from core.models.lab.fitting import Model, losses_of
from core.models.lab.pricing import price_homes, submission
from core.reports.tables import csv_bytes
from pages.common import uploads
from pages.common.caching import cached_by_key, cached_for_visitor
from pages.common.display import chart, download, lacking, literal, note
from pages.common.home import current_home
from pages.common.views import controls, if_possible
from pages.common.waiting import result_of
from pages.common.widgets import kept
from pages.sections.model_lab.runs import remove

_PAGE = "lab"


def show(lab: Lab) -> None:
    entries = {entry.name: entry for entry in lab.leaderboard}
    if not entries:
        lacking("There is no model on the leaderboard yet.")
        return
    with controls():
        best = next(iter(entries))
        offer = {"options": list(entries), "index": None, "placeholder": f"The best: {best}"}
        entry = entries[kept(st.selectbox, "Model", "lab.entry", None, **offer) or best]
        st.button("Remove from the leaderboard", key=entry.id, on_click=remove, args=(entry,))
    plot, prices = st.columns([3, 2], gap="large")
    with plot:
        _plot(lab, entry)
    with prices:
        with_locked = kept(
            st.toggle,
            "Learn from the locked fifth too",
            "lab.with_locked",
            False,
            help="For final prices, once you have chosen a model. No score changes.",
        )
        model = result_of(lambda: lab.fitting(entry.recipe, with_locked))
        key = (findings.identity([entry]), with_locked)
        _home(lab, entry, model, key)
        with if_possible():
            _test_file(lab, model, key)
    if (losses := losses_of(model)) is not None:
        with plot:
            chart(cached_by_key(("losses", key), lambda: loss_curves(losses)))
            note("The network is kept as it stood when the validation loss was lowest.")


def _plot(lab: Lab, entry: Entry) -> None:
    market, estimates = lab.validator.market, entry.score.estimates
    figure = cached_by_key(
        ("entry.plot", findings.identity([entry])),
        lambda: predicted_against_actual(estimates, market.prices, market.currency),
    )
    chart(figure)
    note("Each sale is priced by a fit that never saw it.")


def _home(lab: Lab, entry: Entry, model: Model, key: tuple[object, ...]) -> None:
    market, home = lab.market, current_home(lab.market)
    (price,), (refusal,) = cached_for_visitor(
        "lab.home", (key, home), lambda: price_homes(model, market, market.frame([home]))
    )
    st.metric(
        "The home on the Estimate form",
        literal(money(price, market.currency)),
        help="This model's price. The Estimate page itself always uses the valuer.",
        border=True,
    )
    if refusal:
        note(f"{refusal}.")
    if weights := findings.weights_note(entry.recipe, model):
        note(weights)


def _test_file(lab: Lab, model: Model, key: tuple[object, ...]) -> None:
    advice = "Homes with the same columns as the sales. You get Kaggle's Id,SalePrice form."
    if (upload := uploads.list_uploader(_PAGE, "Price a test file", advice)) is None:
        return
    uploads.remove_list_button(_PAGE, upload)

    def price() -> tuple[pd.DataFrame, list[str]]:
        with st.spinner("Pricing the file…"):
            return submission(model, lab.market, uploads.read_list(upload, lab.market))

    table, notices = cached_for_visitor("lab.file", (key, upload), price)
    priced = int(table["SalePrice"].count())
    note(f"Priced {priced:,} of {counted(len(table), 'home')} in {upload.name}.")
    if notices:
        st.info("  \n".join(map(literal, notices)))
    download("Download submission.csv", "submission.csv", lambda: csv_bytes(table), type="primary")
    st.dataframe(table.head(5), hide_index=True)
