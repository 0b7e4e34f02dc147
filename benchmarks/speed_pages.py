"""The dashboard in Chromium, beside a bare Streamlit page."""

from collections.abc import Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import partial
from statistics import median

import numpy as np
from playwright.sync_api import Browser, Locator, Page

from app import PAGES
from benchmarks.browser import Server, new_tab, serving, timed
from tests.simulate import simulated_sales

REPEATS, STARTS, UPLOADS = 7, 3, 50
TO_AND_FRO, ONWARDS = ["ArrowRight", "ArrowLeft"] * 4, ["ArrowRight"] * 7
BARE_CHART = ".js-plotly-plot .bars"
TITLES = [title for pages in PAGES.values() for _, title, _ in pages]


@dataclass(frozen=True)
class Row:
    what: str
    value: float
    yardstick: float
    unit: str = "s"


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
    shown = field.input_value() or (field.get_attribute("placeholder") or "").removeprefix("e.g. ")
    field.fill(f"{float(shown.replace(',', '')) * (1.03 + step / 1000) + 1:.0f}")
    page.wait_for_timeout(200)
    return field


def form_changes(page: Page) -> tuple[float, float]:
    times = [timed(page, partial(type_size(page, n).press, "Enter")) for n in range(REPEATS + 2)]
    return tuple(np.median(times[2:], axis=0))


def slider_moves(page: Page, slider: Locator, keys: list[str] = TO_AND_FRO) -> float:
    """The first two moves only warm up."""
    slider.focus()
    return median([timed(page, partial(page.keyboard.press, key))[1] for key in keys][2:])


def cold_start(browser: Browser, start: AbstractContextManager[Server], *shown: str) -> list[float]:
    with start as server:
        page, ages = opened(browser, server, *shown)
        page.close()
    return ages


def cold_starts(browser: Browser) -> Iterator[Row]:
    starts = [
        cold_start(browser, bare_server("bare_page"), BARE_CHART)
        + cold_start(browser, our_server("ames"), "input[type=number]", ".st-key-price")
        for _ in range(STARTS)
    ]
    bare, form, price = np.median(starts, axis=0)
    yield Row("Cold start to a drawn form", form, bare)
    yield Row("Cold start to the first Ames price", price, bare)


def go_to(page: Page, title: str) -> float:
    return timed(page, page.get_by_test_id("stSidebarNav").get_by_role("link", name=title).click)[1]


def walk(browser: Browser, sales: str) -> Iterator[Row]:
    """Every page, cold and warm, and the main controls. The bare page is timed between them."""
    with bare_server("bare_page") as yardstick:
        bare, (start,) = opened(browser, yardstick, BARE_CHART)
        with our_server(sales) as server:
            page, ages = opened(browser, server, ".st-key-price", "[role=tab]")
            yield Row("Cold start to the first price", ages[0], start)
            yield from _form_and_pages(page, bare)
            yield from _sliders(page, bare)
            yield Row("Server's peak memory", server.memory.peak, yardstick.memory.peak, "MB")
            page.close()
        bare.close()


def _form_and_pages(page: Page, bare: Page) -> Iterator[Row]:
    (price, reasons), (figure, rerun) = form_changes(page), form_changes(bare)
    yield Row("Form change to new price", price, rerun)
    yield Row("The same, against the bare page's figure alone", price, figure)
    yield Row("Form change to redrawn reasons", reasons, rerun)
    titles = [*TITLES[1:], TITLES[0]]
    for title in titles:
        yield Row(f"First visit: {title}", go_to(page, title), rerun)
    rounds = [[form_changes(bare)[1], *(go_to(page, title) for title in titles)] for _ in range(3)]
    rerun, *times = np.median(rounds, axis=0)
    for title, seconds in zip(titles, times, strict=True):
        yield Row(f"Warm page: {title}", seconds, rerun)


def _sliders(page: Page, bare: Page) -> Iterator[Row]:
    go_to(page, "Broker")
    strength = page.get_by_role("slider", name="Strength of the weights")
    yield Row("Broker slider", slider_moves(page, strength), form_changes(bare)[1])
    go_to(page, "Overview")
    if (period := page.get_by_test_id("stSidebar").get_by_role("slider")).count():
        for what, keys in (("seen before", TO_AND_FRO), ("new", ONWARDS)):
            seconds = slider_moves(page, period.first, keys)
            yield Row(f"Date filter on Overview, {what}", seconds, form_changes(bare)[1])


def long_list(browser: Browser, sales: str) -> Iterator[Row]:
    """The sales file uploaded again, as a list of homes to price."""
    with our_server(sales) as server:
        page, (first_price,) = opened(browser, server, ".st-key-price")
        go_to(page, "Price a list")
        started = server.age()
        page.locator("input[type=file]").set_input_files(sales)
        page.get_by_text("Until you upload a list").wait_for(state="detached")
        page.locator('[data-test-script-state="notRunning"]').wait_for()
        yield Row("Pricing, against the cold start", server.age() - started, first_price)
        yield Row("Server's peak memory, against the limit", server.memory.peak, 4000, "MB")
        with page.expect_download():
            page.get_by_role("button", name="Download CSV").click()
        yield Row("The same, with the CSV downloaded", server.memory.peak, 4000, "MB")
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
