"""The report's pictures, drawn as vectors with no browser."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from reportlab.lib.colors import Color
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable

from ...comparables.text import LETTERS
from ...formats import money, number, round_step
from ...models.valuer.reasons import Reasons
from ...stats.distances import KM_A_MILE, offsets_km
from ..client import Report
from . import typesetting as ts

_MARKER = 7


def price_scale(report: Report, width: float) -> Flowable:
    """The range as a band, with the recommended price above it and the estimate below."""
    estimate, currency = report.estimate, report.grid.currency
    ends = min(estimate.low, report.recommended), max(estimate.high, report.recommended)
    low, middle, high, chosen = np.interp(
        [estimate.low, estimate.price, estimate.high, report.recommended], ends, [45, width - 45]
    )

    def paint(canvas: Canvas) -> None:
        _box(canvas, 0, 22, width, 2, ts.RULE)
        _box(canvas, low, 18, high - low, 10, ts.TINT, radius=5)
        _box(canvas, middle - 1, 16, 2, 14, ts.INK)
        _dot(canvas, (chosen, 23), 5.5, ts.ACCENT)
        label = ts.text("Recommended", 8, colour=ts.ACCENT, bold=True, align=ts.CENTRE)
        ts.put(canvas, label, chosen, 38)
        labels = [(money(estimate.low, currency), low), (money(estimate.high, currency), high)]
        if high - low < 120:
            labels = [(" to ".join(words for words, _ in labels), np.clip(middle, 80, width - 80))]
        elif min(middle - low, high - middle) > 60:
            labels.append(("Estimate", middle))
        for words, x in labels:
            ts.put(canvas, ts.text(words, 8, colour=ts.MUTED, align=ts.CENTRE), x, 8)

    return ts.Sketch(width, 50, paint)


def waterfall(reasons: Reasons, currency: str, width: float) -> Flowable:
    """From the typical home's price, one fact a row, to this home's."""
    running = reasons.typical + np.cumsum([0, *(step.amount for step in reasons.steps)])
    span = np.ptp(running) or reasons.typical / 10
    figures = max(ts.width_of(money(price, currency), 9) for price in running) + 24
    room = width * 0.57 - figures
    places = np.interp(running, [running.min() - span / 4, running.max()], [0, room])

    def row(label: str, value: str, figure: str, *ends: float, colour: Color) -> list[Flowable]:
        left, length, is_end = min(ends), max(np.ptp(ends), 0.7), ends[0] == 0
        return [
            ts.text(label, 9, bold=is_end, longest=32),
            ts.text(value, 9, colour=ts.MUTED, longest=24),
            ts.Sketch(room, 10, lambda canvas: _box(canvas, left, 0, length, 10, colour, radius=1)),
            ts.text(figure, 9, bold=is_end, align=ts.RIGHT),
        ]

    rows = [row("Typical home", "", money(reasons.typical, currency), 0, places[0], colour=ts.RULE)]
    for step, start, end in zip(reasons.steps, places, places[1:], strict=False):
        amount = money(step.amount, currency, digits=None, signed=True)
        colour = ts.UP if step.amount > 0 else ts.DOWN
        rows.append(row(step.label, step.value, amount, start, end, colour=colour))
    total = money(reasons.estimate, currency)
    rows.append(row("This home", "", total, 0, places[-1], colour=ts.ACCENT))
    return ts.table(
        rows,
        [width * 0.24, width * 0.19, room, figures],
        ("VALIGN", (0, 0), (-1, -1), "MIDDLE"),
        ("RIGHTPADDING", (-1, 0), (-1, -1), 0),
        ("LINEBELOW", (0, 0), (-1, -2), 0.3, ts.RULE),
        pad=2.5,
    )


def location_plot(report: Report, width: float, height: float) -> Flowable:
    """North is up. The market's other sales trace the streets."""
    centre = np.nanmean(report.grid.points, axis=0)
    offsets = np.fliplr(offsets_km(centre, report.grid.points))
    low, high = np.nanmin(offsets, axis=0), np.nanmax(offsets, axis=0)
    size = np.array([width, height])
    per_km = float(((size - 80) / np.maximum(high - low, 0.2)).min())
    home, *sales = (offsets - (low + high) / 2) * per_km + size / 2
    around = np.fliplr(offsets_km(centre, report.backdrop))
    backdrop = (around - (low + high) / 2) * per_km + size / 2

    def paint(canvas: Canvas) -> None:
        _box(canvas, 0, 0, width, height, ts.PANEL, radius=5)
        for point in backdrop[((backdrop > [4, 24]) & (backdrop < size - 4)).all(axis=1)]:
            _dot(canvas, point, 1.3, ts.FAINT)
        _markers(canvas, home, sales)
        _scale_bar(canvas, per_km, width / 5, report.in_miles)
        north = ts.text("↑ N", 8, colour=ts.MUTED, bold=True, align=ts.RIGHT)
        ts.put(canvas, north, width - 10, height - 14)

    return ts.Sketch(width, height, paint)


def _markers(canvas: Canvas, home: np.ndarray, sales: Sequence[np.ndarray]) -> None:
    """A marker that would cover another steps aside, and a line leads back to its sale."""
    turns = np.arange(60)
    steps = (4 * np.sqrt(turns) * 1.6 * [np.cos(2.4 * turns), np.sin(2.4 * turns)]).T
    taken, spots = [home], {}
    for letter, point in zip(LETTERS, sales, strict=False):
        if np.isfinite(point).all():
            gaps = np.linalg.norm(point + steps[:, None] - np.array(taken), axis=2)
            spots[letter] = point + steps[np.argmin((gaps < 2.4 * _MARKER).any(axis=1))]
            taken.append(spots[letter])
            _stroke(canvas, np.array([point, spots[letter]]), ts.ACCENT, 0.6)
            _dot(canvas, point, 1.5, ts.ACCENT)
    if np.isfinite(home).all():
        _dot(canvas, home, _MARKER + 1, ts.DOWN)
        _dot(canvas, home, 3, ts.WHITE)
    for letter, (x, y) in spots.items():
        _dot(canvas, (x, y), _MARKER, ts.ACCENT)
        ts.put(canvas, ts.text(letter, 8, colour=ts.WHITE, bold=True, align=ts.CENTRE), x, y + 0.3)


def _scale_bar(canvas: Canvas, per_km: float, longest: float, in_miles: bool) -> None:
    per_unit, unit = (per_km * KM_A_MILE, "mi") if in_miles else (per_km, "km")
    length = round_step(longest / per_unit)
    _box(canvas, 10, 9, length * per_unit, 1.2, ts.MUTED)
    ts.put(canvas, ts.text(f"{number(length)} {unit}", 7.5, colour=ts.MUTED), 10, 17)


def trend_chart(trend: pd.DataFrame, width: float, height: float) -> Flowable:
    first, last = trend["date"].iloc[[0, -1]]
    step = round_step(max(trend["high"].max() - trend["low"].min(), 4) / 3)
    ticks = np.arange(trend["low"].min() // step, trend["high"].max() // step + 2) * step
    xs = 24 + ((trend["date"] - first) / (last - first)).to_numpy() * (width - 24)

    def heights(levels: pd.Series | np.ndarray) -> np.ndarray:
        return np.interp(levels, ticks[[0, -1]], [16, height - 6])

    def paint(canvas: Canvas) -> None:
        low, level, high = (np.c_[xs, heights(trend[name])] for name in ("low", "index", "high"))
        canvas.setFillColor(ts.TINT)
        canvas.drawPath(_path(canvas, np.r_[low, high[::-1]]), stroke=0, fill=1)
        for tick, y in zip(ticks, heights(ticks), strict=True):
            _box(canvas, 24, y, width - 24, 0.3, ts.FAINT)
            ts.put(canvas, ts.text(number(tick), 7.5, colour=ts.MUTED, align=ts.RIGHT), 19, y)
        _stroke(canvas, level, ts.ACCENT, 1.8)
        form = "%b %Y" if (last - first).days > 150 else "%d %b %Y"
        aligns = (ts.LEFT, ts.CENTRE, ts.CENTRE, ts.CENTRE, ts.RIGHT)
        for share, align in zip(np.linspace(0, 1, len(aligns)), aligns, strict=True):
            label = ts.text(
                f"{first + share * (last - first):{form}}", 7.5, colour=ts.MUTED, align=align
            )
            ts.put(canvas, label, 24 + share * (width - 24), 6)

    return ts.Sketch(width, height, paint)


def _box(
    canvas: Canvas,
    x: float,
    y: float,
    width: float,
    height: float,
    colour: Color,
    radius: float = 0,
) -> None:
    canvas.setFillColor(colour)
    canvas.roundRect(x, y, width, height, min(radius, width / 2), stroke=0, fill=1)


def _dot(
    canvas: Canvas, centre: Sequence[float] | np.ndarray, radius: float, colour: Color
) -> None:
    canvas.setFillColor(colour)
    canvas.circle(*centre, radius, stroke=0, fill=1)


def _stroke(canvas: Canvas, points: np.ndarray, colour: Color, weight: float) -> None:
    canvas.setStrokeColor(colour)
    canvas.setLineWidth(weight)
    canvas.setLineJoin(1)
    canvas.drawPath(_path(canvas, points), stroke=1, fill=0)


def _path(canvas: Canvas, points: np.ndarray) -> object:
    path = canvas.beginPath()
    path.moveTo(*points[0])
    for x, y in points[1:]:
        path.lineTo(x, y)
    return path
