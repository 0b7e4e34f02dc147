"""`homeworth broker`: OLS, WLS and the other price lines, compared on unseen sales."""

from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from ..errors import InputError
from .options import add_json, add_sales, market_from, print_json

if TYPE_CHECKING:
    from ..broker.scores import Comparison
    from ..data.market import Market


def configure(parser: ArgumentParser) -> None:
    add_sales(parser)
    add = parser.add_argument
    add("--features", nargs="+", default=[], metavar="COLUMN", help="default: forward selection")
    add("--log-price", action="store_true", help="fit the log of the price")
    add("--no-log-sizes", action="store_true", help="leave skewed sizes as they are")
    add("--strength", type=float, default=1.0, help="of the weights, from 0 to 2 (default 1)")
    add("--costly-share", type=float, default=0.07, metavar="SHARE", help="default 0.07")
    add("--level", type=float, choices=[0.8, 0.9, 0.95], default=0.95, help="of the bands")
    add("--split", action="store_true", help="test on a fifth of the homes, not in ten folds")
    add_json(parser)


def run(args: Namespace) -> None:
    from ..broker.scores import compare_all
    from ..broker.study import Specification, Study

    if not 0 <= args.strength <= 2:
        raise InputError(f"--strength must be from 0 to 2, not {args.strength:g}.")
    if not 0 < args.costly_share <= 0.5:
        raise InputError(
            f"--costly-share must be above 0 and at most 0.5, not {args.costly_share:g}."
        )
    market = market_from(args)
    facts = tuple(dict.fromkeys(_fact(market, header) for header in args.features))
    study = Study(market, Specification(facts, not args.no_log_sizes, args.log_price, args.split))
    comparison = compare_all(study, args.strength, args.costly_share, args.level)
    if args.json:
        print_json(_figures(comparison))
    else:
        print(_report(comparison))


def _fact(market: "Market", header: str) -> str:
    from ..broker.study import facts_on_offer

    offered = facts_on_offer(market)
    names = {column.label.casefold(): column.name for column in offered}
    names |= {column.name.casefold(): column.name for column in offered}
    if (name := names.get(header.strip().casefold())) is None:
        raise InputError(
            f'"{header}" is not a column that can price a home. `homeworth inspect` lists them.'
        )
    return name


def _figures(comparison: "Comparison") -> dict[str, Any]:
    study = comparison.study
    return {
        "sales": len(study.scored),
        "features": [term.column.name for term in study.design.terms],
        "costly_above": comparison.threshold,
        "level": comparison.level,
        "fits": {fit.name: asdict(comparison.scores(fit)) for fit in comparison.tested},
    }


def _report(comparison: "Comparison") -> str:
    from ..broker.findings import how_tested, verdict
    from ..broker.tables import approach_table

    table = approach_table(comparison).text.set_index("Approach").rename_axis(None)
    return f"{verdict(comparison)}\n{how_tested(comparison)}\n\n{table.to_string(line_width=100)}"
