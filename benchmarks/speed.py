"""Time and memory of every page, command and Python call, each beside its yardstick.

    python -m benchmarks.speed MARKETS [--parts PART ...] [--sizes SIZE ...]

MARKETS holds `broker/all.csv`, `king_county/` and `singapore_hdb.parquet`.
Run it on an idle machine.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

import pandas as pd
from playwright.sync_api import sync_playwright

from benchmarks import speed_pages as pages
from benchmarks.browser import ROOT, Memory
from benchmarks.speed_crowd import crowd
from benchmarks.speed_pages import Row
from tests.simulate import simulated_sales

SIZES = ("500", "3000", "20000", "190000", "1000000")
PARTS = ("start", "pages", "list", "payloads", "crowd", "uploads", "commands", "scale")
# The same libraries loaded and the same file read, with nothing done.
_IDLE = "import sys, pandas, sklearn.pipeline, lightgbm, xgboost; pandas.read_csv(sys.argv[1])"
_CALLS = """
import sys, time
from core import fit, read_sales
marks = [time.perf_counter()]
market = read_sales(sys.argv[1]); marks.append(time.perf_counter())
valuer = fit(market); marks.append(time.perf_counter())
valuer.value(sys.argv[1]); marks.append(time.perf_counter())
print(*(later - earlier for earlier, later in zip(marks, marks[1:])))
"""


def sales_of(size: str, markets: Path) -> pd.DataFrame:
    match size:
        case "500":
            return pd.read_csv(markets / "broker/all.csv")
        case "3000":
            return pd.read_csv(ROOT / "core/data/samples/ames.csv", keep_default_na=False)
        case "20000":
            parts = (markets / f"king_county/{part}.csv" for part in ("sales", "holdout"))
            return pd.concat(map(pd.read_csv, parts))
        case "190000":
            return pd.read_parquet(markets / "singapore_hdb.parquet")
    return simulated_sales(int(size))


def run(*words: object) -> tuple[float, float, str]:
    """Seconds, peak megabytes and output of `python WORDS`."""
    started = time.perf_counter()
    process = subprocess.Popen([sys.executable, *map(str, words)], cwd=ROOT, stdout=subprocess.PIPE)
    memory, output = Memory(process.pid), process.communicate()[0]
    if process.returncode:
        raise SystemExit(f"Failed: {words}")
    return time.perf_counter() - started, memory.peak, output.decode()


def commands(sales: Path) -> Iterator[Row]:
    home, out = sales.with_name("home.csv"), sales.with_name("out")
    pd.read_csv(sales, nrows=1).to_csv(home, index=False)
    idle_seconds, idle_megabytes, _ = run("-c", _IDLE, sales)
    for words in (
        ["inspect", sales],
        ["value", sales, home, "-o", f"{out}.csv"],
        ["report", sales, home, "-o", f"{out}.pdf"],
        ["broker", sales],
        ["evaluate", sales],
        ["ratio", sales],
    ):
        seconds, megabytes, _ = run("-m", "core", *words)
        yield Row(f"`{words[0]}`", seconds, idle_seconds)
        yield Row(f"`{words[0]}`, peak memory", megabytes, idle_megabytes, "MB")


def scale(sales: Path) -> Iterator[Row]:
    """The Python calls on all of the sales, against a tenth of them."""
    tenth = sales.with_name("tenth.csv")
    table = pd.read_csv(sales, dtype=str, keep_default_na=False)
    table.sample(frac=0.1, random_state=0).to_csv(tenth, index=False)
    whole, part = (run("-c", _CALLS, path) for path in (sales, tenth))
    calls = ("`read_sales`", "`fit`", "`value` of every sale")
    for call, more, less in zip(calls, whole[2].split(), part[2].split(), strict=True):
        yield Row(call, float(more), float(less))
    yield Row("Peak memory", whole[1], part[1], "MB")


def show(title: str, rows: Iterable[Row]) -> None:
    print(f"\n### {title}\n\n| What | Measured | Yardstick | Ratio |\n|---|---|---|---|")
    for row in rows:
        places = 3 if row.unit == "s" else 0
        figures = " | ".join(f"{x:,.{places}f} {row.unit}" for x in (row.value, row.yardstick))
        print(f"| {row.what} | {figures} | {row.value / row.yardstick:.1f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the whole product.")
    parser.add_argument("markets", type=Path)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--sizes", nargs="+", choices=SIZES, default=SIZES)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        if "start" in args.parts:
            helping = Row("`--help`", run("-m", "core", "--help")[0], run("-c", "pass")[0])
            show("Starting", [*pages.cold_starts(browser), helping])
            show("The Broker slider", pages.broker_slider(browser))
        for part, measure in (("crowd", crowd), ("uploads", pages.uploads)):
            if part in args.parts:
                show(part.capitalize(), measure(browser))
        for size in args.sizes:
            sales, about = Path(folder) / "sales.csv", f"{int(size):,} sales"
            sales_of(size, args.markets).to_csv(sales, index=False)
            if "pages" in args.parts:
                show(f"Pages, {about}", pages.walk(browser, str(sales)))
            if "list" in args.parts:
                show(f"A list of as many homes, {about}", pages.long_list(browser, str(sales)))
            if "payloads" in args.parts:
                show(f"Sent to the browser, {about}", pages.payloads(browser, str(sales)))
            if "commands" in args.parts:
                show(f"Commands, {about}, against loading the libraries and file", commands(sales))
            if "scale" in args.parts:
                show(f"Python, {about}, against a tenth of them", scale(sales))


if __name__ == "__main__":
    main()
