"""`homeworth value`: price each home in a file."""

from argparse import ArgumentParser, Namespace
from functools import partial
from pathlib import Path

from ..errors import InputError
from ..files import check_output, write_output
from ..formats import counted
from .options import add_sales, add_terms, market_from, show_progress, tell


def configure(parser: ArgumentParser) -> None:
    add_sales(parser)
    parser.add_argument("homes", metavar="HOMES", help="a file of homes to price")
    parser.add_argument("-o", "--output", required=True, type=Path, help="a .csv or .xlsx file")
    add_terms(parser)
    parser.add_argument("--effort", choices=["quick", "thorough"], default="quick")


def run(args: Namespace) -> None:
    from ..data.homes.reading import read_homes, unpriced_notices
    from ..data.homes.spreadsheet import with_numbers
    from ..models.valuer.model import fit
    from ..reports.tables import csv_bytes, excel_bytes

    kind = args.output.suffix.lower()
    if kind not in (".csv", ".xlsx", ".txt", ""):
        raise InputError(f'The output "{args.output}" must be a .csv or an .xlsx file.')
    check_output(args.output, [args.sales, args.homes])
    market = market_from(args)
    homes = read_homes(args.homes, market, date_order=args.date_order)
    valuer = fit(market, args.effort, show_progress)
    priced = valuer.value(homes, args.level, args.as_of, partial(show_progress, step="Pricing"))
    show_progress(1)
    is_excel = kind == ".xlsx"
    content = (
        excel_bytes({"Estimates": with_numbers(priced, homes)}) if is_excel else csv_bytes(priced)
    )
    write_output(args.output, content)
    tell(*homes.notices, *unpriced_notices(priced["flags"].where(priced["estimate"].isna(), "")))
    print(f"Priced {priced['estimate'].count():,} of {counted(len(priced), 'home')}: {args.output}")
