"""Options and output that commands share."""

import json
import sys
from argparse import ArgumentParser, Namespace
from datetime import date
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ..data.market import Market


def add_sales(parser: ArgumentParser) -> None:
    parser.add_argument("sales", metavar="SALES", help="a file of sales, or ames or windsor")
    add_reading(parser)


def add_reading(parser: ArgumentParser) -> None:
    parser.add_argument("--price", metavar="COLUMN", help="the column that holds the sale price")
    parser.add_argument(
        "--date-order", choices=["dmy", "mdy"], help="how to read dates like 03/04/2025"
    )
    parser.add_argument("--sheet", help="the sheet of a workbook that holds the sales")


def add_terms(parser: ArgumentParser) -> None:
    parser.add_argument("--level", type=float, default=0.9, help="of the range: 0.5 to 0.99")
    parser.add_argument("--as-of", type=day, metavar="DATE", help="value all homes at this date")


def day(text: str) -> date:
    return date.fromisoformat(text)


def add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def market_from(args: Namespace) -> "Market":
    from ..data.reading import read_sales

    return read_sales(args.sales, price=args.price, date_order=args.date_order, sheet=args.sheet)


def show_progress(share: float, step: str = "Learning from the sales") -> None:
    """One line that rewrites itself, for a person at a terminal."""
    if sys.stderr.isatty():
        line = f"{step}: {share:.0%}" if share < 1 else ""
        print(f"\r{line:<60}\r", end="", file=sys.stderr, flush=True)


def print_json(result: dict[str, Any]) -> None:
    print(json.dumps(result, indent=2, allow_nan=False))


def tell(*notices: str) -> None:
    """On standard error. They quote users' files, which must not steer the terminal."""
    for notice in filter(None, notices):
        print("".join(filter(str.isprintable, notice)), file=sys.stderr)
