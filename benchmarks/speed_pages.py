"""The dashboard in Chromium, beside a bare Streamlit page."""

from collections.abc import Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import partial
from statistics import median

import numpy as np
from playwright.sync_api import Browser, Locator, Page

from app import PAGES
from benchmarks.browser import Server, new_tab, read_watch, serving, start_watch, timed
from tests.simulate import simulated_sales

REPEATS, STARTS, VISITORS, UPLOADS = 7, 3, 5, 50
TITLES = [title for pages in PAGES.values() for _, title, _ in pages]


@dataclass(frozen=True)
class Row:
    what: str
    value: float
    yardstick: float
    unit: str = "s"


@dataclass(frozen=True)
class Bare:
    start: float
    figure: float
    rerun: float
    megabytes: float


def bare_server(script: str) -> AbstractContextManager[Server]:
    return serving("streamlit", "run", f"benchmarks/{script}.py", "--server.port")


def our_server(sales: str) -> AbstractContextManager[Server]:
    return serving("core", "app", *([] if sales == "ames" else [sales]), "--port")


def opened(browser: Browser, server: Server, *selectors: str) -> tuple[Page, list[float]]:
    """A new tab, and the server's age when each selector first showed."""
    page, ages = new_tab(browser), []
    page.goto(server.url, wait_until="commit")
    for selector in selectors:
        page.wait_for_function(f"document.querySelector('{selector}')", polling=20)
        ages.append(server.age())
    return page, ages


def type_size(page: Page, step: int) -> Locator:
    """A value that the form has not seen yet."""
    field = page.get_by_role("spinbutton").first
    field.fill(f"{float(field.input_value()) * (1.03 + step / 1000) + 1:.0f}")
    page.wait_for_timeout(200)
    return field


def form_changes(page: Page) -> tuple[float, float]:
    times = [timed(page, partial(type_size(page, n).press, "Enter")) for n in range(REPEATS + 2)]
    return tuple(np.median(times[2:], axis=0))


def slider_moves(page: Page, slider: Locator) -> float:
    """Back and forth, after one warming round."""
    keys = ["ArrowRight", "ArrowLeft"] * 4
    slider.focus()
    return median([timed(page, partial(page.keyboard.press, key))[1] for key in keys][2:])


def measure_bare(browser: Browser) -> Bare:
    starts = []
    for attempt in range(STARTS):
        with bare_server("bare_page") as server:
            page, ages = opened(browser, server, ".js-plotly-plot .bars")
            starts += ages
            if attempt == 0:
                changes, megabytes = form_changes(page), server.memory.peak
            page.close()
    return Bare(median(starts), *changes, megabytes)


def cold_starts(browser: Browser, bare: Bare) -> Iterator[Row]:
    starts = []
    for _ in range(STARTS):
        with our_server("ames") as server:
            page, ages = opened(browser, server, "input[type=number]", ".st-key-price")
            starts.append(ages)
            page.close()
    form, price = np.median(starts, axis=0)
    yield Row("Cold start to a drawn form", form, bare.start)
    yield Row("Cold start to the first Ames price", price, bare.start)


def go_to(page: Page, title: str) -> float:
    return timed(page, page.get_by_test_id("stSidebarNav").get_by_role("link", name=title).click)[1]


def walk(browser: Browser, sales: str, bare: Bare) -> Iterator[Row]:
    """Every page, cold and warm, and the main controls."""
    with our_server(sales) as server:
        page, ages = opened(browser, server, ".st-key-price", "[role=tab]")
        yield Row("Cold start to the first price", ages[0], bare.start)
        figure, rest = form_changes(page)
        yield Row("Form change to new price", figure, bare.figure)
        yield Row("Form change to redrawn reasons", rest, bare.rerun)
        titles = [*TITLES[1:], TITLES[0]]
        for title in titles:
            yield Row(f"First visit: {title}", go_to(page, title), bare.rerun)
        rounds = [[go_to(page, title) for title in titles] for _ in range(3)]
        for title, seconds in zip(titles, np.median(rounds, axis=0), strict=True):
            yield Row(f"Warm page: {title}", seconds, bare.rerun)
        go_to(page, "Broker")
        strength = page.get_by_role("slider", name="Strength of the weights")
        yield Row("Broker slider", slider_moves(page, strength), bare.rerun)
        go_to(page, "Overview")
        if (period := page.get_by_test_id("stSidebar").get_by_role("slider")).count():
            yield Row("Date filter on Overview", slider_moves(page, period.first), bare.rerun)
        yield Row("Server's peak memory", server.memory.peak, bare.megabytes, "MB")
        page.close()


def payloads(browser: Browser, sales: str) -> Iterator[Row]:
    """What each Explore page sends, all of its tabs together, beside the limit."""
    with our_server(sales) as server:
        page, sizes = new_tab(browser), []
        page.on("websocket", lambda link: link.on("framereceived", lambda f: sizes.append(len(f))))
        page.goto(f"{server.url}/your_data")
        page.get_by_role("tab").first.wait_for()
        for _, title, _ in PAGES["Explore"]:
            sizes.clear()
            go_to(page, title)
            for tab in page.get_by_role("tab").all()[1:]:
                timed(page, tab.click)
            yield Row(f"Sent by {title}", sum(sizes) / 1000, 3000, "kB")
        page.close()


def broker_slider(browser: Browser) -> Iterator[Row]:
    times = []
    for start, path in ((our_server("ames"), "/broker"), (bare_server("bare_broker"), "")):
        with start as server:
            page = new_tab(browser)
            page.goto(server.url + path)
            page.locator(".js-plotly-plot").nth(1).wait_for()
            page.wait_for_timeout(3000)
            times.append(slider_moves(page, page.get_by_role("slider", name="Strength")))
            page.close()
    yield Row("Broker slider on Ames, against a bare page with its charts", times[0], times[1])


def crowd(browser: Browser) -> Iterator[Row]:
    """Five browsers arrive together, then each changes the form at the same moment."""
    with our_server("ames") as server:
        pages = [new_tab(browser) for _ in range(VISITORS)]
        for page in pages:
            page.goto(server.url, wait_until="commit")
        for page in pages:
            page.get_by_role("tab").first.wait_for()
        alone, times = form_changes(pages[0])[0], []
        for step in range(12):
            for visitor, page in enumerate(pages):
                type_size(page, step + visitor)
                start_watch(page)
            for page in pages:
                page.keyboard.down("Enter")
            for page in pages:
                times.append(read_watch(page)[0])
                page.keyboard.up("Enter")
        yield Row("Five visitors: slowest 5% of clicks", float(np.quantile(times, 0.95)), alone)
        for page in pages:
            page.close()


def uploads(browser: Browser) -> Iterator[Row]:
    """Each upload is a new market of 3,000 sales, and gets a price."""
    with our_server("ames") as server:
        page, held = opened(browser, server, ".st-key-price")[0], []
        for number in range(UPLOADS):
            go_to(page, "Your data")
            content = simulated_sales(3000, number).to_csv(index=False).encode()
            page.locator("input[type=file]").first.set_input_files(
                {"name": f"town{number}.csv", "mimeType": "text/csv", "buffer": content}
            )
            page.get_by_text(f"town{number}: ").wait_for()
            go_to(page, "Estimate")
            held.append(server.memory.now())
        yield Row(
            "Memory after 50 uploads, against 25", median(held[-5:]), median(held[20:25]), "MB"
        )
        page.close()
