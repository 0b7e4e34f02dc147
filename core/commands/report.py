"""`homeworth report`: write a client report for each home in a file."""

import math
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import InputError
from ..files import check_output, write_output
from ..formats import counted
from .options import add_sales, add_terms, market_from, show_progress, tell

if TYPE_CHECKING:
    from ..reports.client import Broker


def configure(parser: ArgumentParser) -> None:
    add_sales(parser)
    parser.add_argument("homes", metavar="HOMES", help="a file of homes to report on")
    parser.add_argument(
        "-o", "--output", required=True, type=Path, help="a .pdf file, or .xlsx for the grids alone"
    )
    parser.add_argument("--broker", default="", metavar="NAME", help="your name or firm")
    parser.add_argument("--logo", type=Path, metavar="FILE", help="a PNG, JPEG, WebP or GIF file")
    parser.add_argument(
        "--recommend", type=amount, metavar="PRICE", help="your own price, if HOMES has one home"
    )
    add_terms(parser)


def amount(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise ValueError(text)
    return float(text)


def run(args: Namespace) -> None:
    from ..data.homes.reading import read_homes, unpriced_notices
    from ..models.valuer.model import fit
    from ..reports.client import reports_for
    from ..reports.grid import grid_workbook
    from ..reports.pdf.document import printing_warning, report_pdf

    kind = args.output.suffix.lower()
    if kind not in (".pdf", ".xlsx"):
        raise InputError(f'The output "{args.output}" must be a .pdf or an .xlsx file.')
    check_output(args.output, [args.sales, args.homes, args.logo])
    broker, market = _broker(args), market_from(args)
    homes = read_homes(args.homes, market, date_order=args.date_order)
    if args.recommend and len(homes) > 1:
        raise InputError(f'--recommend is for one home, and "{args.homes}" has {len(homes):,}.')
    valuer = fit(market, progress=show_progress)
    outcomes = list(reports_for(valuer, homes, args.level, args.as_of, args.recommend))
    reports = [outcome for outcome in outcomes if not isinstance(outcome, str)]
    if not reports:
        raise InputError(f'No home in "{args.homes}" can be priced. {outcomes[0]}.')
    notices = [*homes.notices, *unpriced_notices(o if isinstance(o, str) else "" for o in outcomes)]
    if kind == ".pdf":
        content = report_pdf(reports, broker)
        warnings = (printing_warning(each.grid, each.title, broker.name) for each in reports)
        notices.append(next(filter(None, warnings), ""))
    else:
        content = grid_workbook([(report.title, report.grid) for report in reports])
    write_output(args.output, content)
    tell(*notices)
    print(f"Reported on {len(reports):,} of {counted(len(homes), 'home')}: {args.output}")


def _broker(args: Namespace) -> "Broker":
    from ..reports.client import Broker
    from ..reports.logo import shrunk_logo

    try:
        logo = args.logo and shrunk_logo(args.logo.read_bytes(), args.logo.name)
    except OSError as error:
        raise InputError(f'Could not read the logo "{args.logo}": {error.strerror}.') from error
    return Broker(args.broker, logo)
