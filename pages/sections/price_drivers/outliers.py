"""Unusual sales: finding them, excluding them, and taking that back."""

from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from core.charts.drivers import outlier_chart
from core.data.market import Market, digest_of
from core.explore import outliers
from core.explore.outliers import Outliers
from core.formats import counted
from pages.common import state
from pages.common.caching import cached_by_digest
from pages.common.display import chart, lead, note
from pages.common.views import choice, column_choice, controls, if_possible
from pages.common.widgets import kept, widget_key
from pages.sections.overview.sales import sales_formats

_BY_SIZE, _BY_Z_SCORE = "Price for size", "Z-score"
_MOST_LISTED = 500


def show(market: Market) -> None:
    top = st.container()
    found, figure, flagged = cached_by_digest(_found, market, *_rule(market))
    with top:
        lead(found.finding)
    event = chart(figure, on_select="rerun", key=widget_key("drivers.outliers"))
    hint = "Click a dot, or drag a box round several, to list those sales. Double-click to clear."
    if len(found.drawn) < np.isfinite(found.scores).sum():
        hint += f" Every sale is scored, but only {len(found.drawn):,} are drawn and can be picked."
    note(hint)
    if ids := _picked(event):
        rows = np.flatnonzero(market.sales.index.isin(ids))
        st.subheader(f"{counted(len(rows), 'sale')} picked on the chart", anchor=False)
        table = outliers.outlier_table(market, found, rows[:_MOST_LISTED])
        _offer_exclusion(market, _ticked(market, table, "picked") or ids)
    elif not flagged.empty:
        cut = len(flagged) < len(found.flagged)
        st.subheader(
            f"The {len(flagged)} most unusual sales" if cut else "The unusual sales", anchor=False
        )
        _offer_exclusion(market, _ticked(market, flagged, "flagged"))
    show_excluded()


def _rule(market: Market) -> tuple[str, str, float]:
    size = cached_by_digest(outliers.size_column, market)
    with controls():
        rule = _BY_Z_SCORE
        if size:
            rule = choice(
                "Look for",
                "drivers.rule",
                [_BY_SIZE, _BY_Z_SCORE],
                help="Price for size finds homes that sold for far more or less than others as "
                "large. A z-score finds values far from one column's average.",
            )
        if size and rule == _BY_SIZE:
            name = size.name
        else:
            name = column_choice(
                "Z-score of", "drivers.scored", cached_by_digest(outliers.scorable_columns, market)
            )
        limit = kept(
            st.slider,
            "Standard deviations",
            "drivers.limit",
            3.0,
            min_value=2.0,
            max_value=6.0,
            step=0.5,
            format="%.1f",
            width=220,
            help="How far from the usual a sale must be. On a bell curve, 1 in 370 is beyond 3.",
        )
    return rule, name, limit


def _found(
    market: Market, rule: str, name: str, limit: float
) -> tuple[Outliers, go.Figure, pd.DataFrame]:
    find = outliers.by_price_for_size if rule == _BY_SIZE else outliers.by_z_score
    found = find(market, name, limit)
    table = outliers.outlier_table(market, found, found.flagged[:_MOST_LISTED])
    return found, outlier_chart(market, found), table


def _picked(event: Any) -> set[int]:
    return {int(point["customdata"]) for point in event.selection.points if "customdata" in point}


def _ticked(market: Market, table: pd.DataFrame, name: str) -> set[int]:
    # Ticks are row numbers, so they must not outlive the rows that they were put on.
    key = widget_key(f"drivers.{name}.{digest_of(market.digest, table.index.to_numpy().tobytes())}")
    event: Any = st.dataframe(
        table.head(_MOST_LISTED),
        hide_index=True,
        height=min(283, 38 + 35 * len(table)),
        on_select="rerun",
        key=key,
        **sales_formats(market),
    )
    return set(table.index[event.selection.rows].tolist())


def _offer_exclusion(market: Market, ids: set[int]) -> None:
    which = f" {counted(len(ids), 'sale')}" if ids else ""
    with st.container(horizontal=True):
        hold_out = st.button(f"Exclude{which} from training", disabled=not ids, type="primary")
        invalid = st.button(f"Mark{which} as invalid", disabled=not ids)
    note(
        "Tick rows to choose among them. Models don't learn from an excluded sale, but it still "
        "counts in accuracy and ranges, so that dropping hard cases can't flatter them. Mark a "
        "sale as invalid only if it is wrong or was no market sale: it then leaves every page."
    )
    if hold_out or invalid:
        with if_possible():
            outliers.check_enough_remain(market, ids)
            space = state.workspace()
            with state.undoable(f"Excluded{which}"):
                space.held_out = space.held_out | ids if hold_out else space.held_out - ids
                space.invalid = space.invalid | ids if invalid else space.invalid
            st.rerun()


def show_excluded() -> None:
    space = state.workspace()
    if not space.held_out and not space.invalid:
        return
    screened = state.screened_market()
    table = outliers.excluded_table(screened, space.held_out, space.invalid)
    st.subheader(f"{counted(len(table), 'sale')} excluded by hand", anchor=False)
    ticked = _ticked(screened, table, "excluded")
    label = f"Undo for {counted(len(ticked), 'sale')}" if ticked else "Undo all"
    if st.button(label, icon=":material/undo:"):
        ids = ticked or space.held_out | space.invalid
        with state.undoable(f"Brought back {counted(len(ids), 'excluded sale')}"):
            space.held_out, space.invalid = space.held_out - ids, space.invalid - ids
        st.rerun()
