"""From a listing export to a client report, and back to it a month later."""

import re

import pandas as pd
from pypdf import PdfReader

from tests.browser.driving import (
    amount,
    enter,
    figure,
    go_to,
    open_tab,
    pick,
    settle,
    upload,
    visit,
)
from tests.simulate import simulated_sales

RESO = {
    "Address": "UnparsedAddress",
    "Sale date": "CloseDate",
    "Sale price": "ClosePrice",
    "Neighbourhood": "SubdivisionName",
    "Living area": "LivingArea",
    "Lot area": "LotSizeSquareFeet",
    "Bedrooms": "BedroomsTotal",
    "Bathrooms": "BathroomsFull",
    "Year built": "YearBuilt",
    "Pool": "PoolPrivateYN",
}


def exports():
    """300 sales with 40 listings, which all close in the next month, in a market 15% higher."""
    homes = simulated_sales(340).rename(columns=RESO).assign(StandardStatus="Closed")
    homes["ListingId"] = [f"MLS{7000 + number}" for number in range(340)]
    homes["ListPrice"] = (homes["ClosePrice"] * 1.02).round(-3)
    sold, listed = homes[:300], homes[300:]
    active = listed.assign(StandardStatus="Active", CloseDate=pd.NaT, ClosePrice=None)
    closed = listed.assign(CloseDate="2026-07-15", ClosePrice=(listed["ClosePrice"] * 1.15).round())
    return pd.concat([sold, active]), closed


def comparables(page):
    """The addresses at the head of the grid."""
    grid = page.get_by_role("table").filter(has_text="Sample Way").first
    return re.findall(r"\d+ Sample Way", " ".join(grid.inner_text().split()))


def swap_a_comparable(page, expect):
    open_tab(page, "Comparables")
    expect(page.get_by_role("button", name="Drop")).to_have_count(5)
    first = comparables(page)
    page.get_by_role("button", name="Drop").first.click()
    settle(page)
    pick(page, "Add a comparable", page.get_by_role("option").nth(4))
    settle(page)
    chosen = comparables(page)
    assert len(first) == 5
    assert first[0] not in chosen
    assert set(chosen) - set(first)
    return chosen


def report_text(page):
    open_tab(page, "Report")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the report").click()
    sheets = PdfReader(download.value.path()).pages
    return " ".join(" ".join(sheet.extract_text() for sheet in sheets).split())


def test_the_whole_job(server, page, expect):
    this_month, next_month = exports()
    visit(page, f"{server.url}/your_data")
    upload(page, "Open your own sales", "listings.csv", this_month)
    expect(page.get_by_text("300 closed sales")).to_be_visible()

    go_to(page, "Estimate")
    figure(page, "Typical price").wait_for()
    enter(page, "Living area", 2400)
    price = figure(page, "Estimated price").inner_text()
    chosen = swap_a_comparable(page, expect)
    report = report_text(page)
    assert all(text in report for text in [price, *chosen])
    open_tab(page, "Saved")
    page.get_by_role("button", name="Save this valuation").click()
    expect(figure(page, "Saved estimate")).to_have_text(price)
    settle(page)

    server.kill()
    server.start()
    visit(page, server.url)
    expect(page.get_by_role("spinbutton", name="Living area")).to_have_value("2400")
    expect(figure(page, "Estimated price")).to_have_text(price)
    expect(figure(page, "Saved estimate")).to_have_text(price)
    open_tab(page, "Comparables")
    assert comparables(page) == chosen

    go_to(page, "Your data")
    upload(page, "Add newer sales", "july.csv", next_month)
    expect(page.get_by_text("340 closed sales, January 2024 to July 2026")).to_be_visible()
    go_to(page, "Estimate")
    open_tab(page, "Saved")
    expect(figure(page, "Saved estimate")).to_have_text(price)
    assert amount(page, "Estimate today") > amount(page, "Saved estimate")
    page.get_by_role("button", name="Reopen").click()
    expect(figure(page, "Estimated price")).to_have_text(price)
    open_tab(page, "Comparables")
    assert comparables(page) == chosen
    assert all(text in report_text(page) for text in [price, "300 sales"])
    page.get_by_role("button", name="Bring up to date").click()
    expect(page.get_by_role("row", name=re.compile("^Sales"))).to_contain_text("340")
    expect(figure(page, "Estimated price")).not_to_have_text(price)
