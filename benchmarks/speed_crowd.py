"""Five visitors at once on the sample."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

import numpy as np
from playwright.sync_api import Browser, Page

from benchmarks.browser import Server, new_tab, read_watch, start_watch
from benchmarks.remote_visitor import RemoteVisitor, link_to
from benchmarks.speed_pages import (
    BARE_CHART,
    Row,
    bare_server,
    form_changes,
    opened,
    our_server,
    type_size,
)

VISITORS = 5


def crowd(browser: Browser) -> Iterator[Row]:
    """Five browsers arrive together, then each changes the form at the same moment."""
    with our_server("ames") as server:
        page = opened(browser, server, "[role=tab]")[0]
        work_for_one = server.memory.processor_seconds()
        remote = _among_remote_visitors(page, server)
        page.close()
    yield Row("Slowest 5% of clicks, with four visitors' browsers elsewhere", *remote)
    with our_server("ames") as server, _visitors(browser, server, "[role=tab]") as pages:
        work = server.memory.processor_seconds()
        yield Row("The server's work until all five have a price", work, work_for_one)
        yield Row("Slowest 5% of clicks, with five browsers on this machine", *_clicks(pages))
    with bare_server("bare_page") as server, _visitors(browser, server, BARE_CHART) as pages:
        yield Row("The same on the bare page", *_clicks(pages))


@contextmanager
def _visitors(browser: Browser, server: Server, shown: str) -> Iterator[list[Page]]:
    pages = [new_tab(browser) for _ in range(VISITORS)]
    for page in pages:
        page.goto(server.url, wait_until="commit")
    for page in pages:
        page.locator(shown).first.wait_for()
    yield pages
    for page in pages:
        page.close()


def _clicks(pages: list[Page]) -> tuple[float, float]:
    """Seconds to a new figure: the slowest 5% in a crowd, and the median alone."""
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
    return float(np.quantile(times, 0.95)), alone


def _among_remote_visitors(page: Page, server: Server) -> tuple[float, float]:
    """As `_clicks`. The other four send their changes just ahead of this browser's."""
    alone, times = form_changes(page)[0], []
    with ExitStack() as stack, ThreadPoolExecutor(VISITORS) as pool:
        others = [RemoteVisitor(stack.enter_context(link_to(server))) for _ in range(VISITORS - 1)]
        for step in range(30):
            type_size(page, -step)
            start_watch(page)
            changes = pool.map(RemoteVisitor.change, others)
            page.keyboard.press("Enter")
            times.append(read_watch(page)[0])
            list(changes)
    return float(np.quantile(times, 0.95)), alone
