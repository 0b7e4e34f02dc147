"""The Broker page's reference table, and how the variance-weighted band holds in each third.

    python -m benchmarks.broker MARKETS

MARKETS holds broker/all.csv, ames/sales.csv and king_county/sales.csv.
"""

import argparse
from pathlib import Path

from core import read_sales
from core.broker.approaches import Fit
from core.broker.equation import equations
from core.broker.scores import Comparison, FitErrors, compare_all
from core.broker.study import Specification, Study

REFERENCE_FACTS = (
    "area",
    "stories",
    "bathrooms",
    "airconditioning",
    "prefarea",
    "parking",
    "basement",
    "hotwaterheating",
    "mainroad",
    "furnishingstatus",
)
BAND_MARKETS = ("broker/all.csv", "ames/sales.csv", "king_county/sales.csv")
MILLION = 1e6


def print_reference(markets: Path) -> None:
    comparison = compare_all(
        Study(read_sales(markets / "broker/all.csv"), Specification(REFERENCE_FACTS))
    )
    print(equations(comparison).notes)
    print(f"Out of fold, in millions; costly is above {comparison.threshold / MILLION:g}.\n")
    print("| Fit | RMSE | Ordinary | Costly | Bias, top third | 95% band holds, by third |")
    print("|---|---|---|---|---|---|")
    for fit in comparison.tested:
        scores = comparison.scores(fit)
        errors = (scores.rmse, scores.rmse_other, scores.rmse_costly)
        cells = [f"{error / MILLION:.2f}" for error in errors]
        cells += [f"{scores.bias_top_third / MILLION:+.2f}", _by_third(scores)]
        print(f"| {fit.label} | {' | '.join(cells)} |")


def print_bands(markets: Path) -> None:
    print("\nWith the default settings; the target is 92 to 98% in each third.\n")
    print("| Market | OLS band | Variance-weighted band | Target |")
    print("|---|---|---|---|")
    fit = Fit("wls_variance")
    sources = {name: markets / name for name in BAND_MARKETS} | {"the Ames sample": "ames"}
    for name, source in sources.items():
        study = Study(read_sales(source), Specification())
        comparison = Comparison(study, fit, study.test([fit]))
        ols, weighted = map(comparison.scores, comparison.pair.values())
        met = all(0.92 <= share <= 0.98 for share in weighted.coverage_by_third)
        print(
            f"| {name} | {_by_third(ols)} | {_by_third(weighted)} | {'met' if met else 'missed'} |"
        )


def _by_third(scores: FitErrors) -> str:
    return ", ".join(f"{100 * share:.1f}" for share in scores.coverage_by_third) + "%"


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure the Broker page's fits.")
    parser.add_argument("markets", type=Path, help="the folder of markets")
    markets = parser.parse_args().markets
    print_reference(markets)
    print_bands(markets)


if __name__ == "__main__":
    main()
