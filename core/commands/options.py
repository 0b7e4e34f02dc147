"""Options and output that commands share."""

import json
import sys
from argparse import ArgumentParser, Namespace
from datetime import date
from typing import TYPE_CHECKING, Any

from ..errors import InputError

if TYPE_CHECKING:
    from ..data.market import Market
    from ..data.reading import Source
    from ..data.record import Reading

ANSWERING = 'Answer with --role "COLUMN=ROLE", --use COLUMN or --set-aside COLUMN.'


def add_sales(parser: ArgumentParser) -> None:
    parser.add_argument("sales", metavar="SALES", help="a file of sales, or ames or windsor")
    add_reading(parser)


def add_reading(parser: ArgumentParser) -> None:
    parser.add_argument("--price", metavar="COLUMN", help="the column that holds the sale price")
    parser.add_argument(
        "--date-order", choices=["dmy", "mdy"], help="how to read dates like 03/04/2025"
    )
    parser.add_argument("--sheet", help="the sheet of a workbook that holds the sales")
    parser.add_argument("--encoding", help="of a text file, such as utf-8 or cp1250")
    for flag, shape, advice in (
        ("--role", "COLUMN=ROLE", 'such as "tot_sf=living area"; "=sale date" says that none is'),
        ("--use", "COLUMN", "a fact about the home that is known before it sells"),
        ("--set-aside", "COLUMN", "a column that must not price a home"),
        ("--same-as", "COLUMN=COLUMN", "a column, and what a later file calls it"),
    ):
        kind = pair if "=" in shape else str
        parser.add_argument(
            flag, metavar=shape, type=kind, action="append", default=[], help=advice
        )


def pair(text: str) -> tuple[str, str]:
    left, right = text.rsplit("=", 1)
    return left.strip(), right.strip()


def choices_from(args: Namespace) -> dict[str, Any]:
    """For `read_sales`, without those not given."""
    choices = {name: getattr(args, name) for name in ("price", "date_order", "sheet", "encoding")}
    choices["roles"] = {column: role.lower() for column, role in args.role}
    choices["set_aside"] = dict.fromkeys(args.use, False) | dict.fromkeys(args.set_aside, True)
    return {name: value for name, value in (choices | {"same_as": args.same_as}).items() if value}


def reading_from(args: Namespace, source: "Source") -> "Reading":
    from ..data.reading import inspect_sales
    from ..data.text.headers import read_header

    reading = inspect_sales(source, **choices_from(args))
    names = [name for column in reading.market.columns for name in (column.name, *column.headers)]
    known = {read_header(name).key for name in (*names, *reading.cells)}
    for name in (*args.use, *args.set_aside):
        if read_header(name).key not in known:
            raise InputError(f'The sales have no column "{name}".')
    return reading


def add_terms(parser: ArgumentParser) -> None:
    parser.add_argument("--level", type=float, default=0.9, help="of the range: 0.5 to 0.99")
    parser.add_argument("--as-of", type=day, metavar="DATE", help="value all homes at this date")


def day(text: str) -> date:
    return date.fromisoformat(text)


def add_json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def market_from(args: Namespace) -> "Market":
    reading = reading_from(args, args.sales)
    if reading.doubts:
        tell(*(doubt.text for doubt in reading.doubts), ANSWERING)
    return reading.market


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
