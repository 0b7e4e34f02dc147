"""Fit AutoGluon on log price and print its figures as JSON.

AutoGluon pins its own pandas and scikit-learn, so this file runs in a separate environment:

    pip install autogluon.tabular lightgbm catboost xgboost-cpu torch
    python benchmarks/autogluon_rival.py sales.csv holdout.csv SalePrice medium 300

Other benchmarks call it through `run_autogluon`.
"""

import argparse
import json
import resource
import subprocess
import sys
import tempfile
import time
from contextlib import redirect_stdout
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
import pandas as pd


@dataclass(frozen=True)
class Figures:
    fit_seconds: float
    one_home_seconds: float
    peak_megabytes: float
    rmsle: float
    models: list[str]


def run_autogluon(
    python: str, sales: Path, holdout: Path, price: str, preset: str, seconds: float
) -> Figures:
    """Run this file under the interpreter `python`."""
    command = [python, __file__, str(sales), str(holdout), price, preset, str(seconds)]
    return Figures(**json.loads(subprocess.check_output(command)))


def measure(sales: Path, holdout: Path, price: str, preset: str, seconds: float) -> Figures:
    from autogluon.tabular import TabularPredictor

    training, homes = _read(sales), _read(holdout)
    training[price], log_prices = np.log(training[price]), np.log(homes.pop(price))
    with tempfile.TemporaryDirectory() as folder:
        started = time.perf_counter()
        predictor = TabularPredictor(price, problem_type="regression", path=folder, verbosity=0)
        predictor.fit(training, presets=preset, time_limit=seconds)
        fit_seconds = time.perf_counter() - started
        predictor.persist()
        errors = predictor.predict(homes) - log_prices
        latencies = []
        for row in range(min(20, len(homes))):
            started = time.perf_counter()
            predictor.predict(homes.iloc[[row]])
            latencies.append(time.perf_counter() - started)
        models = predictor.model_names()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
    rmsle = float(np.sqrt(np.mean(errors**2)))
    return Figures(fit_seconds, float(np.median(latencies)), megabytes, rmsle, models)


def _read(path: Path) -> pd.DataFrame:
    return pd.read_parquet(path) if path.suffix == ".parquet" else pd.read_csv(path)


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit AutoGluon on log price.")
    parser.add_argument("sales", type=Path)
    parser.add_argument("holdout", type=Path)
    parser.add_argument("price", help="the price column")
    parser.add_argument("preset", help="medium or best, say")
    parser.add_argument("seconds", type=float, help="the time limit")
    with redirect_stdout(sys.stderr):
        figures = measure(**vars(parser.parse_args()))
    print(json.dumps(asdict(figures)))


if __name__ == "__main__":
    main()
