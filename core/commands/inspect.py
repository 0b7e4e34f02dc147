"""`homeworth inspect`: how a sales file is read."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from ..formats import counted, listed, money
from .options import ANSWERING, add_json, add_reading, print_json, reading_from

if TYPE_CHECKING:
    from ..data.columns import Column
    from ..data.record import Reading


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "sales", metavar="SALES", nargs="+", help="files of sales, oldest first, or ames or windsor"
    )
    add_reading(parser)
    add_json(parser)


def run(args: Namespace) -> None:
    reading = reading_from(args, args.sales[0] if len(args.sales) == 1 else args.sales)
    if args.json:
        print_json(_as_json(reading))
    else:
        print("\n".join(_as_lines(reading)))


def _as_json(reading: "Reading") -> dict[str, Any]:
    market = reading.market
    first, last = reading.first_sale, reading.last_sale
    return {
        "rows_read": reading.rows_read,
        "price_column": market.price.name,
        "positive_prices": reading.positive_prices,
        "median_price": reading.median_price,
        "rows_used": len(market),
        "first_sale": None if first is None else first.date().isoformat(),
        "last_sale": None if last is None else last.date().isoformat(),
        "features": list(dict.fromkeys(column.headers[0] for column in market.features)),
        "set_aside": {column.name: column.set_aside for column in reading.set_aside},
        "excluded": reading.excluded,
        "roles": {column.name: column.role for column in market.columns},
        "unrecognised": [column.name for column in market.features if not column.is_recognised],
        "doubts": [asdict(doubt) for doubt in reading.doubts],
        "additions": [asdict(addition) for addition in reading.additions],
        "notes": {column.name: column.note for column in market.columns if column.note},
        "unreadable": {cells.column: cells.count for cells in reading.unreadable},
        "flagged": len(reading.flagged),
        "listings": len(market.listings),
        "currency": market.currency or None,
        "area_unit": market.area_unit or None,
    }


def _as_lines(reading: "Reading") -> Iterator[str]:
    market = reading.market
    yield reading.summary
    median = money(reading.median_price, market.currency, digits=None)
    yield f"{counted(reading.rows_read, 'row')} read; the median price is {median}."
    yield from (f"{addition.file}: {addition.sentence}" for addition in reading.additions)
    if reading.doubts:
        yield from ("\nDoubts", *(f"  {doubt.text}" for doubt in reading.doubts), f"  {ANSWERING}")
    sections: dict[str, dict[str, Any]] = {
        "Columns": {
            column.name: ". ".join(filter(None, [_role(column), column.note]))
            for column in market.columns
            if not column.set_aside
        },
        "Set aside": {column.name: column.set_aside for column in reading.set_aside},
        "Rows left out": {reason: f"{count:,}" for reason, count in reading.excluded.items()},
        "Cells taken as unknown": {
            cells.column: f"{cells.count:,}, such as " + listed([f'"{e}"' for e in cells.examples])
            for cells in reading.unreadable
        },
        "Odd sales, kept": {
            why: f"{count:,}" for why, count in reading.flagged.value_counts().items()
        },
    }
    for title, entries in sections.items():
        if entries:
            width = max(map(len, entries))
            yield f"\n{title}"
            yield from (f"  {name:<{width}}  {text}" for name, text in entries.items())


def _role(column: "Column") -> str:
    return column.role.capitalize() + ", unconfirmed" * (
        column.is_feature and not column.is_recognised
    )
