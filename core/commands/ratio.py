"""`homeworth ratio`: a ratio study of a column of values, or of the valuer's own estimates."""

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING, Any

from ..errors import InputError
from ..formats import percent
from .options import add_json, add_reading, market_from, print_json

if TYPE_CHECKING:
    import numpy as np

    from ..accuracy.ratio import RatioStudy


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("sales", metavar="FILE", help="a table with values and sale prices")
    parser.add_argument(
        "--estimate",
        metavar="COLUMN",
        help="the column of values to study (default: the valuer's estimates of unseen sales)",
    )
    add_reading(parser)
    parser.add_argument(
        "--trim", action="store_true", help="leave out ratios over 3 IQRs beyond a quartile"
    )
    add_json(parser)


def run(args: Namespace) -> None:
    from ..accuracy.ratio import ratio_study

    estimates, prices = _our_estimates(args) if args.estimate is None else _columns(args)
    study = ratio_study(estimates, prices, args.trim)
    if args.json:
        print_json(_as_json(study))
    else:
        _print_table(study)


def _columns(args: Namespace) -> tuple["np.ndarray", "np.ndarray"]:
    from ..accuracy.ratio import amounts_in
    from ..data.files.tables import choose_sheet, read_file

    if args.price is None:
        raise InputError("Name the column of sale prices too, with --price COLUMN.")
    table = choose_sheet(read_file(args.sales, args.encoding), args.sheet)
    return amounts_in(table, args.estimate), amounts_in(table, args.price)


def _our_estimates(args: Namespace) -> tuple["np.ndarray", "np.ndarray"]:
    from ..accuracy.backtest import SMALL_MARKET, backtest

    market = market_from(args)
    test = backtest(market, every_sale=len(market) <= SMALL_MARKET)
    return test.estimates, test.tested.prices


def _as_json(study: "RatioStudy") -> dict[str, Any]:
    statistics = {each.measure.key: each for each in study.statistics}
    return {
        "n": len(study.prices),
        **{key: each.value for key, each in statistics.items()},
        "intervals": {key: [each.low, each.high] for key, each in statistics.items()},
        "within_standard": {key: each.fault is None for key, each in statistics.items()},
        "unusable": study.unusable,
        "trimmed": study.trimmed,
    }


def _print_table(study: "RatioStudy") -> None:
    from ..accuracy.ratio import CONFIDENCE

    row = "{:<14}{:>8}{:>20}{:>20}".format
    print(f"{study.verdict}\n")
    print(row("", "Value", f"{percent(CONFIDENCE)} interval", "IAAO's range"))
    for each in study.statistics:
        measure = each.measure
        spans = measure.span(each.low, each.high), measure.span(*measure.standard)
        print(row(measure.label, measure.text(each.value), *spans))
    print(f"\n{study.small_print}")
