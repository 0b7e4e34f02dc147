"""Which homes to price: an upload, else the market's unsold listings, else the template's."""

from collections.abc import Callable
from dataclasses import dataclass

import streamlit as st

from core.data.homes.reading import Homes, read_homes
from core.data.market import Market
from core.pricing.list_sources import template, unsold_listings
from core.reports.tables import csv_bytes
from pages.common import uploads
from pages.common.display import download, note
from pages.common.home import current_form

_PAGE = "list"


@dataclass(frozen=True)
class Source:
    key: object
    read: Callable[[], Homes]


def choose(market: Market) -> Source:
    form = current_form(market)
    upload = uploads.list_uploader(
        _PAGE,
        "Homes to price: CSV, Excel or Parquet, one home a row",
        "Give as many facts as you have, under the template's headers or your sales file's. "
        "Add asking prices to rank the homes by over- and under-pricing.",
    )
    with st.container(horizontal=True, vertical_alignment="center"):
        download("Download a template", "homes-to-price.csv", lambda: csv_bytes(template(form)))
        if upload:
            uploads.remove_list_button(_PAGE, upload)
            return Source(upload, lambda: uploads.read_list(upload, market))
        if len(market.listings):
            note("Until you upload a list, these are the unsold listings in your sales file.")
            return Source("listings", lambda: unsold_listings(market))
        note("Until you upload a list, these are the template's made-up homes.")
        return Source("template", lambda: read_homes(template(form), market))
