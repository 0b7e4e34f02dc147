"""`homeworth value`: price each home in a file."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..files import write_atomically
from ..formats import counted
from .options import add_sales, add_terms, market_from, show_progress


def configure(parser: ArgumentParser) -> None:
    add_sales(parser)
    parser.add_argument("homes", metavar="HOMES", help="a file of homes to price")
    parser.add_argument("-o", "--output", required=True, type=Path, help="a .csv or .xlsx file")
    add_terms(parser)
    parser.add_argument("--effort", choices=["quick", "thorough"], default="quick")


def run(args: Namespace) -> None:
    from ..data.homes import read_homes
    from ..models.valuer import fit
    from ..reports.tables import csv_bytes, excel_bytes

    market = market_from(args)
    homes = read_homes(args.homes, market, date_order=args.date_order)
    priced = fit(market, args.effort, show_progress).value(
        homes, args.level, args.as_of, show_progress
    )
    show_progress(1, "")
    excel = args.output.suffix.lower() == ".xlsx"
    write_atomically(
        args.output, excel_bytes({"Estimates": priced}) if excel else csv_bytes(priced)
    )
    print(f"Priced {priced['estimate'].count():,} of {counted(len(priced), 'home')}: {args.output}")
