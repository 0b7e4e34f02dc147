"""The files behind a market, and the choices that apply to all of their columns."""

from typing import Any

import streamlit as st

from core.data.options import DATE_ORDERS
from core.data.record import Reading
from core.data.text.units import SQUARE_FEET, SQUARE_METRES
from core.workspace.contents import SalesFile
from core.workspace.sales import Draft, untouched
from pages.common.display import literal, note
from pages.common.state import workspace
from pages.sections.your_data.proposal import current_draft, propose, setting

_CURRENCIES = ("$", "€", "£", "C$", "A$", "CHF", "kr", "zł", "R$", "₹", "¥")


def show(reading: Reading) -> None:
    _choices(reading)
    files = workspace().files
    if files:
        st.subheader("Files", anchor=False)
    if len(files) > 1:
        note("In the order added.")
    brought = ["", *(addition.sentence for addition in reading.additions)]
    for (key, file), sentence in zip(files.items(), brought, strict=False):
        _file(key, file, sentence, can_go=len(files) > 1)


def unit_name(unit: str) -> str:
    return unit or "Not stated"


def _choices(reading: Reading) -> None:
    market, options = reading.market, workspace().options
    price, order, currency, unit = st.columns(4)
    with price:
        _option("Price column", "price", market.price.name, options=list(reading.cells.columns))
    with order:
        _option(
            "Date order",
            "date_order",
            options.date_order,
            options=list(DATE_ORDERS),
            format_func=DATE_ORDERS.__getitem__,
            index=None,
            placeholder="As the file shows",
            help="For dates like 03/04/2025, where no row of the file settles it.",
        )
    with currency:
        _label("Currency", "currency", market.currency, _CURRENCIES, "Prices are not converted.")
    with unit:
        _label(
            "Area unit",
            "area_unit",
            market.area_unit,
            (SQUARE_FEET, SQUARE_METRES),
            "Areas in a known unit are converted.",
        )
    own = {name: getattr(options, name) for name in ("corrections", "own_columns")}
    usual = untouched(workspace().sample).with_options(**own).workspace.options
    st.button(
        "Undo my changes to how the sales are read",
        icon=":material/undo:",
        disabled=options == usual,
        on_click=lambda: propose(current_draft().changed(options=usual)),
        help="Roles, switches, screening rules and units go back to what Homeworth found.",
    )


def _option(label: str, name: str, value: str | None, **more: Any) -> None:
    def change(draft: Draft, chosen: str | None) -> Draft:
        return draft.with_options(**{name: chosen})

    setting(st.selectbox, label, name, value, change, **more)


def _label(label: str, name: str, value: str, usual: tuple[str, ...], effect: str) -> None:
    _option(
        label,
        name,
        value,
        options=list(dict.fromkeys(["", *usual, value])),
        format_func=unit_name,
        accept_new_options=True,
        help=f"{effect} Type to add another.",
    )


def _file(key: str, file: SalesFile, brought: str, *, can_go: bool) -> None:
    with st.container(border=True, horizontal=True, vertical_alignment="center"):
        st.markdown(
            f":material/description: {literal(file.name)}  \n{literal(brought)}", width="stretch"
        )
        if len(file.sheets) > 1:
            setting(
                st.selectbox,
                "Sheet",
                f"sheet.{key}",
                file.sheets[file.chosen],
                lambda draft, sheet: draft.with_sheet(key, sheet),
                options=file.sheets,
                width=240,
            )
        if can_go:
            st.button(
                "Remove",
                key=f"remove.{key}",
                on_click=lambda: propose(current_draft().without_file(key), f"Removed {file.name}"),
            )
