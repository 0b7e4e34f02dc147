"""Client reports as a PDF: the price, the comparable sales, then the market and the method."""

import io
from collections.abc import Iterable
from datetime import date

import numpy as np
from reportlab.lib.pagesizes import A4
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, Frame, KeepInFrame, Spacer

from ...comparables.grid import Grid
from ...comparables.text import NO_MAP, exact, grid_rows, lettered
from ...formats import counted, day, money, percent
from ...pricing.words import range_sentence
from ..client import Broker, Report, trend_sentence
from . import drawings
from . import typesetting as ts
from .grid import comparables_page

NOT_AN_APPRAISAL = (
    "It is an opinion of price drawn from past sales and from the facts listed here, which nobody "
    "has checked for this report. It can't see what the records leave out, such as upkeep or "
    "charm. Don't use it for a loan, a tax appeal or a court: those need a licensed appraiser."
)
_NO_TREND = "These sales have no run of dates, so there is no market trend."
_WIDTH, _HEIGHT = A4
_MARGIN = 44
_ROOM = _WIDTH - 2 * _MARGIN
_TALLEST = _HEIGHT - 134
# Scaling a page down by this much is better than a third page that is mostly blank.
_SQUEEZE = 1.1
_LOGO = (150, 36)
_FACTS_A_ROW = 4


def report_pdf(reports: Iterable[Report], broker: Broker) -> bytes:
    """Two or three pages a home. Whatever would overrun a page is scaled down to fit."""
    file = io.BytesIO()
    canvas = Canvas(file, pagesize=A4, initialFontName=ts.REGULAR, lang="en-GB")
    canvas.setTitle("Pricing report")
    canvas.setAuthor(broker.name)
    canvas.setCreator("Homeworth")
    for at, report in enumerate(reports):
        canvas.bookmarkPage(str(at))
        canvas.addOutlineEntry(report.title, str(at))
        pages = _pages(report)
        for number, story in enumerate(pages, 1):
            _letterhead(canvas, broker)
            _footer(canvas, report.title, f"Page {number} of {len(pages)}")
            frame = Frame(_MARGIN, 50, _ROOM, _TALLEST, 0, 0, 0, 0)
            frame.addFromList([KeepInFrame(0, 0, story, mode="shrink", fakeWidth=False)], canvas)
            canvas.showPage()
    canvas.save()
    return file.getvalue()


def printing_warning(grid: Grid, *texts: str) -> str:
    """Empty if the PDF's own font has the grid and these texts, such as a title and a name."""
    cells = (cell for row in grid_rows(grid) for cell in (row.label, row.home, *row.texts))
    fonts = {
        words: ts.fonts_of(words) for words in (*texts, *lettered(grid), *cells, grid.currency)
    }
    if lacking := [words for words in fonts if None in fonts[words]]:
        return (
            f'The PDF has no font for "{lacking[0]}", and prints a note in place of such text. '
            "Type your own texts in Latin letters; the Excel grid keeps every script."
        )
    if borrowing := [words for words in fonts if fonts[words] - {ts.REGULAR}]:
        return (
            f'"{borrowing[0]}" shows in the PDF only on a device with Chinese, Japanese or Korean '
            "fonts. Check that your client can read it."
        )
    return ""


def _pages(report: Report) -> list[list[Flowable]]:
    grid = comparables_page(report.grid, _ROOM)
    method = [*_accuracy(report), ts.heading("This is not an appraisal"), ts.text(NOT_AN_APPRAISAL)]
    market = [*_location(report), *_trend(report)]
    if lacks := [NO_MAP] * (not report.grid.is_mapped) + [_NO_TREND] * (report.trend is None):
        market.append(ts.small(" ".join(lacks)))
    rest = [*grid, *market, *method]
    height = sum(
        part.wrap(_ROOM, _HEIGHT)[1] + part.getSpaceBefore() + part.getSpaceAfter() for part in rest
    )
    if height < _TALLEST * _SQUEEZE:
        return [_price_page(report), rest]
    return [_price_page(report), grid, [*market, *method]]


def _letterhead(canvas: Canvas, broker: Broker) -> None:
    left, middle = float(_MARGIN), _HEIGHT - 46
    canvas.setFillColor(ts.ACCENT)
    canvas.rect(0, _HEIGHT - 8, _WIDTH, 8, stroke=0, fill=1)
    if broker.logo:
        logo = ImageReader(io.BytesIO(broker.logo))
        size = np.array(logo.getSize())
        width, height = size * (_LOGO / size).min()
        canvas.drawImage(logo, left, middle - height / 2, width, height, mask="auto")
        left += width + 12
    name = ts.text(broker.name, 12, bold=True, longest=80)
    right = _WIDTH - _MARGIN
    ts.put(canvas, name, left, middle, right - left - 110)
    ts.put(canvas, ts.text("Pricing report", 9, bold=True, align=ts.RIGHT), right, middle + 6)
    today = ts.text(day(date.today()), 8, colour=ts.MUTED, align=ts.RIGHT)
    ts.put(canvas, today, right, middle - 6)
    canvas.setFillColor(ts.RULE)
    canvas.rect(_MARGIN, middle - 26, _ROOM, 0.5, stroke=0, fill=1)


def _footer(canvas: Canvas, title: str, page: str) -> None:
    ts.put(canvas, ts.text(title, 7.5, colour=ts.MUTED, longest=80), _MARGIN, 32, _ROOM - 150)
    notice = ts.text(f"Not an appraisal · {page}", 7.5, colour=ts.MUTED, align=ts.RIGHT)
    ts.put(canvas, notice, _WIDTH - _MARGIN, 32)


def _price_page(report: Report) -> list[Flowable]:
    currency = report.grid.currency
    size = 24 if len(report.title) < 40 else 17
    return [
        Spacer(0, 6),
        ts.text(report.title, size, bold=True, longest=140, spaceAfter=4),
        ts.text(report.date_sentence, colour=ts.MUTED, spaceAfter=14),
        _prices(report),
        Spacer(0, 8),
        drawings.price_scale(report, _ROOM),
        ts.text(range_sentence(report.estimate, currency), spaceBefore=6),
        *(ts.text(caution, 9, colour=ts.DOWN, spaceBefore=2) for caution in report.cautions),
        *([ts.heading("The home"), _facts(report)] if report.facts else []),
        ts.heading("Why this estimate"),
        ts.text(report.reasons_sentence, spaceAfter=6),
        drawings.waterfall(report.reasons, currency, _ROOM),
    ]


def _prices(report: Report) -> Flowable:
    currency, estimate = report.grid.currency, money(report.estimate.price, report.grid.currency)
    is_own = report.recommended != report.estimate.price
    recommended = exact(report.recommended, currency) if is_own else estimate
    sales = counted(len(report.grid.comparables), "comparable sale")
    size = min(30, 30 * (_ROOM * 0.44 - 32) / ts.width_of(recommended, 30))
    cells = [
        [
            ts.text("Recommended price", 9, colour=ts.WHITE),
            ts.text(recommended, size, colour=ts.WHITE, bold=True),
        ],
        _figure("Model's estimate", estimate, 0.56 * size),
        _figure(f"From {sales}", exact(report.grid.value, currency), 0.56 * size),
    ]
    return _panel(cells, (0.44, 0.28, 0.28), ("BACKGROUND", (0, 0), (0, 0), ts.ACCENT))


def _figure(label: str, figure: str, size: float) -> list[Flowable]:
    return [ts.text(label, 9, colour=ts.MUTED, spaceAfter=2), ts.text(figure, size, bold=True)]


def _panel(cells: list[list[Flowable]], shares: tuple[float, ...], *style: tuple) -> Flowable:
    return ts.table(
        [cells],
        [_ROOM * share for share in shares],
        ("BACKGROUND", (0, 0), (-1, 0), ts.PANEL),
        ("ROUNDEDCORNERS", [6] * 4),
        ("VALIGN", (0, 0), (-1, 0), "MIDDLE"),
        ("LEFTPADDING", (0, 0), (-1, 0), 16),
        *style,
        pad=13,
    )


def _facts(report: Report) -> Flowable:
    cells = [
        [ts.text(label, 8, colour=ts.MUTED, longest=70), ts.text(value, 10, longest=48)]
        for label, value in report.facts
    ]
    cells += [[]] * (-len(cells) % _FACTS_A_ROW)
    rows = [cells[at : at + _FACTS_A_ROW] for at in range(0, len(cells), _FACTS_A_ROW)]
    rule = ("LINEBELOW", (0, 0), (-1, -2), 0.3, ts.RULE)
    return ts.table(rows, [_ROOM / _FACTS_A_ROW] * _FACTS_A_ROW, rule, pad=4)


def _location(report: Report) -> list[Flowable]:
    grid = report.grid
    if not grid.is_mapped:
        return []
    home = "The orange ring is this home." if grid.is_placed else "This home's place is not given."
    key = []
    for name, sale in zip(lettered(grid), grid.comparables, strict=True):
        key.append(ts.text(name, 8.5, bold=True, longest=56))
        key.append(ts.text(sale.summary, 8, colour=ts.MUTED, spaceAfter=5))
    key.append(ts.small(f"{home} Grey dots are other sales."))
    plot = drawings.location_plot(report, _ROOM * 0.66, 235)
    return [
        ts.heading("Where the sales are"),
        ts.table([[plot, key]], [_ROOM * 0.68, _ROOM * 0.32]),
    ]


def _trend(report: Report) -> list[Flowable]:
    if report.trend is None:
        return []
    return [
        ts.heading("The market"),
        ts.text(trend_sentence(report.trend), spaceAfter=6),
        drawings.trend_chart(report.trend, _ROOM, 125),
        ts.small("Price index, 100 at the last sale. The band is its 90% margin of error."),
    ]


def _accuracy(report: Report) -> list[Flowable]:
    accuracy = report.accuracy
    figures = [
        _figure("Typical (median) error", percent(accuracy.mdape, 1), 17),
        _figure("Within 10% of the price", percent(accuracy.within[0.1]), 17),
        _figure("Within 20% of the price", percent(accuracy.within[0.2]), 17),
    ]
    return [
        ts.heading("How accurate the method is"),
        ts.text(
            f"The estimate comes from a statistical model of {report.basis}. To test it, "
            f"{counted(accuracy.count, 'sale')} were each priced without sight of that sale. A "
            "home with unknown facts is priced less closely, and its range is wider.",
            spaceAfter=8,
        ),
        _panel(figures, (1 / 3,) * 3),
    ]
