"""`homeworth evaluate`: measure models on a fifth of the sales that they never saw."""

from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from ..formats import counted, percent
from .options import add_json, add_sales, market_from, print_json

if TYPE_CHECKING:
    from ..models.lab.evaluation import Evaluation


def configure(parser: ArgumentParser) -> None:
    add_sales(parser)
    parser.add_argument(
        "--models",
        metavar="NAMES",
        help="all, or names such as ridge,lightgbm (default: the valuer and a price per area)",
    )
    parser.add_argument(
        "--split",
        choices=["random", "latest"],
        default="random",
        help="test on a random fifth of the sales (default), or on the latest",
    )
    add_json(parser)


def run(args: Namespace) -> None:
    from ..models.lab.evaluation import chosen_models, evaluate

    market = market_from(args)
    evaluation = evaluate(market, chosen_models(market, args.models), args.split)
    if args.json:
        print_json({"split": args.split} | _as_json(evaluation))
    else:
        _print_table(evaluation)


def _as_json(evaluation: "Evaluation") -> dict[str, Any]:
    from ..accuracy.groups import breakdown, groupings_for

    models = {
        key: {name: getattr(result.errors, name) for name in ("rmsle", "mdape", "rmse")}
        | {"within_10": result.errors.within[0.1]}
        | {"seconds": result.seconds, "learnt_from": result.learnt_from}
        for key, result in evaluation.results.items()
    }
    output: dict[str, Any] = {"sales_tested": evaluation.tested, "models": models}
    if test := evaluation.backtest:
        output["accuracy"] = asdict(test.overall) | {
            f"by_{grouping}": asdict(breakdown(test, grouping))["groups"]
            for grouping in groupings_for(test.tested)
        }
    return output


def _print_table(evaluation: "Evaluation") -> None:
    row = "{:<20}{:>9}{:>14}{:>12}{:>9}{:>13}".format
    print(f"Tested on {counted(evaluation.tested, 'sale')} that no model saw.\n")
    print(row("Model", "Log RMSE", "Median error", "Within 10%", "Seconds", "Learnt from"))
    for key, result in evaluation.results.items():
        found = result.errors
        errors = f"{found.rmsle:.4f}", percent(found.mdape, 1), percent(found.within[0.1])
        print(row(key, *errors, f"{result.seconds:.1f}", f"{result.learnt_from:,}"))
    if evaluation.backtest:
        print(f"\n{evaluation.backtest.verdict}")
