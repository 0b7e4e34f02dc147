"""What each Explore view sends to a browser, and its warm rerun beside a bare Streamlit page's.

python -m benchmarks.explore [SALES]
"""

import argparse
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from playwright.sync_api import Page, sync_playwright

from .estimate import BARE_PAGE, serving

PAGES = ("overview", "price_drivers", "map_and_trends")
RERUNS = 9
# Milliseconds from pressing R, Streamlit's key for a rerun, to the end of that rerun.
STOPWATCH = """() => { window.timed = new Promise(done => {
  const app = document.querySelector("[data-test-script-state]");
  let start;
  document.addEventListener("keydown", () => start ??= performance.now(), true);
  new MutationObserver(() => {
    if (app.dataset.testScriptState === "notRunning") done(performance.now() - start);
  }).observe(app, {attributeFilter: ["data-test-script-state"]});
  setTimeout(() => done(NaN), 5000);
}); }"""


def settle(page: Page) -> None:
    page.wait_for_timeout(1000)
    page.locator('[data-test-script-state="notRunning"]').wait_for()
    page.wait_for_timeout(2000)


def rerun_time(page: Page) -> float:
    times = []
    for _ in range(RERUNS):
        page.evaluate(STOPWATCH)
        page.keyboard.press("r")
        times.append(page.evaluate("window.timed"))
        page.wait_for_timeout(200)
    return median(times)


def views(page: Page, address: str) -> Iterator[tuple[str, int]]:
    """Opens each view in turn, and gives its name and the bytes that it sent."""
    sizes: list[int] = []
    page.on("websocket", lambda link: link.on("framereceived", lambda f: sizes.append(len(f))))
    for script in PAGES:
        page.goto(f"{address}/{script}")
        page.get_by_role("heading", level=1).wait_for()
        settle(page)
        for tab in page.get_by_role("tab").all():
            tab.click()
            settle(page)
            yield tab.inner_text(), sum(sizes)
            sizes.clear()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sales", nargs="?", default="ames")
    parser.add_argument("--port", type=int, default=8630)
    args = parser.parse_args()
    port, address = str(args.port), f"http://127.0.0.1:{args.port}"
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_default_timeout(600_000)
        page.route(lambda url: not url.startswith((address, "blob:")), lambda route: route.abort())
        (script := Path(folder) / "bare.py").write_text(BARE_PAGE)
        with serving(["streamlit", "run", str(script), "--server.port", port], args.port, folder):
            page.goto(address)
            page.locator(".js-plotly-plot").wait_for()
            settle(page)
            bare = rerun_time(page)
            page.goto("about:blank")
        print(f"A bare page reruns in {bare:.0f} ms")
        with serving(["core", "app", args.sales, "--port", port], args.port, folder):
            for name, size in views(page, address):
                print(f"{name:16}{size / 1000:6.0f} kB{rerun_time(page) / bare:6.1f} times")


if __name__ == "__main__":
    main()
