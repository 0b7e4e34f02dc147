import io
import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from PIL import Image
from pypdf import PdfReader

from core import fit, read_sales
from core.comparables.edits import GridEdits
from core.comparables.text import exact
from core.formats import money
from core.reports.client import Broker, compose_report, trend_sentence
from core.reports.logo import shrunk_logo
from core.reports.pdf.document import printing_warning, report_pdf
from tests.grids import HOME, export_valuer, grid_of
from tests.simulate import simulated_sales


def report_on(valuer, facts=HOME, edits=None, **choices):
    grid = grid_of(valuer, facts, edits)
    return compose_report(valuer, facts, valuer.estimate_one(facts), grid, **choices)


def pages_of(report, **broker):
    return PdfReader(io.BytesIO(report_pdf([report], Broker(**broker)))).pages


def words(pages):
    return " ".join(" ".join(page.extract_text() for page in pages).split())


@pytest.fixture(scope="module")
def report():
    return report_on(export_valuer(), recommended=419_900)


def test_a_report_has_each_part_on_three_pages(report):
    price, grid, market = (words([page]) for page in pages_of(report, name="Ash & Co"))
    estimate = report.estimate
    figures = [money(figure, "$") for figure in (estimate.price, estimate.low, estimate.high)]
    for part in ["Ash & Co", "Recommended price $419,900", "Bedrooms 3", *figures]:
        assert part in price
    assert all(
        exact(figure, "$") in grid for figure in [*report.grid.prices, *report.grid.adjusted]
    )
    assert "95% interval" in grid
    for part in ["Where the sales are", "The market", "This is not an appraisal"]:
        assert part in market


def test_the_reasons_add_up_as_printed():
    report = report_on(export_valuer(), HOME | {"Living area": 3900.0})
    reasons = words(pages_of(report)[:1]).partition("Typical home")[2]
    found = re.findall(r"(−?)\$([\d,]+)", reasons)
    *parts, total = [int(digits.replace(",", "")) * (-1 if sign else 1) for sign, digits in found]
    assert max(parts[1:]) > 100_000
    assert sum(parts) == total


def test_the_accuracy_is_that_of_unseen_sales(report):
    valuer = export_valuer()
    errors = np.abs(valuer.out_of_fold / valuer.market.prices - 1)
    printed = words(pages_of(report))
    assert (
        f"error {errors.median():.1%} Within 10% of the price {(errors <= 0.1).mean():.0%}"
        in printed
    )


def test_names_and_remarks_from_the_file_are_never_printed():
    valuer = export_valuer()
    sale = valuer.market.sales.iloc[30]
    private = {name: sale[name] for name in ("Owner name", "Listing agent", "Remarks", "Address")}
    printed = words(pages_of(report_on(valuer, valuer.market.facts(sale) | private)))
    assert sale["Address"] in printed
    assert "has seen this home's sale" in printed
    assert "Private" not in printed


@pytest.mark.parametrize("name", ["Łódź", "Αθήνα Київ", "台北市", "<b>x</b> &amp; <img src='a'/>"])
def test_text_prints_as_typed(report, name):
    assert words(pages_of(replace(report, title=name), name=name)[:1]).count(name) == 3


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("12 شارع النيل, Cairo", "12 [Arabic text left out], Cairo"),
        ("\u202bרחוב הרצל\u202c 5", "[Hebrew text left out] 5"),
        ("Sold 🏠", "Sold [house building]"),
    ],
)
def test_what_no_font_has_is_named_in_its_place_and_warned_of(report, typed, printed):
    assert printed in words(pages_of(replace(report, title=typed))[:1])
    assert typed in printing_warning(report.grid, "Łódź", typed)


def test_text_that_relies_on_the_readers_fonts_is_warned_of(report):
    assert "only on a device" in printing_warning(report.grid, "台北市 서울 ﾊｲﾂ")
    assert not printing_warning(report.grid, "Łódź", "Αθήνα Київ", "₽9,000")


def test_the_logo_is_on_each_page(report):
    picture = io.BytesIO()
    Image.new("RGB", (90, 30), "green").save(picture, "JPEG")
    pages = pages_of(report, logo=shrunk_logo(picture.getvalue(), "logo.jpg"))
    assert [[image.image.size for image in page.images] for page in pages] == [[(90, 30)]] * 3


def test_a_full_grid_with_long_names_loses_nothing():
    valuer = export_valuer()
    sales = list(map(str, valuer.market.sales.index[100:108]))
    own = {f"A line of my own, number {count}": {sales[0]: 1000.0} for count in range(12)}
    report = report_on(valuer, edits=GridEdits(added=sales, own=own), title="Long Road " * 30)
    pages = pages_of(report, name="W" * 200)
    assert len(pages) == 3
    assert all(exact(price, "$") in words(pages) for price in report.grid.adjusted)


def test_without_dates_or_coordinates_two_pages_say_so():
    valuer = fit(read_sales(simulated_sales(40)[["Living area", "Pool", "Sale price"]]))
    pages = pages_of(report_on(valuer))
    assert len(pages) == 2
    assert all(part in words(pages) for part in ["no map", "no market trend", "not an appraisal"])


@pytest.mark.parametrize(
    ("start", "moved"), [(64, "rose 25.0%"), (156.25, "fell 20.0%"), (100, "held steady")]
)
def test_the_trend_is_told_over_the_last_year(start, moved):
    dates = pd.to_datetime(["2023-06-01", "2024-06-01", "2025-06-01"])
    trend = pd.DataFrame({"date": dates, "index": [start, (100 * start) ** 0.5, 100]})
    assert trend_sentence(trend).endswith(f"{moved} from June 2024 to June 2025.")
