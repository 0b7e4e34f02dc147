from dataclasses import replace

import pytest

from core import read_sales
from tests.markets import fitted_once, trained_once
from tests.simulate import simulated_sales

# AppTest draws nothing for a file that ends in st.App, so it gets a script that calls main().
SHELL = "import app\napp.main()"


@pytest.fixture(autouse=True)
def own_data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("HOMEWORTH_HOME", str(tmp_path / "homeworth"))


@pytest.fixture(scope="session")
def ames():
    return read_sales("ames")


@pytest.fixture(scope="session")
def windsor():
    return read_sales("windsor")


@pytest.fixture(scope="session")
def simulated():
    return read_sales(simulated_sales(400))


@pytest.fixture(scope="session")
def ames_valuer(ames):
    return fitted_once(ames)


@pytest.fixture(scope="session")
def simulated_valuer(simulated):
    return fitted_once(simulated)


@pytest.fixture
def open_page(monkeypatch, shared_fits):
    """Runs one page through the real shell, on Ames or on the market given."""
    from streamlit.testing.v1 import AppTest

    import app
    from pages.common import state

    pages = [entry for group in app.PAGES.values() for entry in group]
    read = state._reading

    def run(page, market=None):
        if market is not None:
            monkeypatch.setattr(
                state,
                "_reading",
                lambda *a: replace(read(*a), market=market, left_out=market.sales[:0]),
            )
        # The first page is the one that opens.
        monkeypatch.setattr(app, "PAGES", {"": sorted(pages, key=lambda entry: entry[0] != page)})
        test = AppTest.from_string(SHELL, default_timeout=180).run()
        assert not test.exception
        assert test.sidebar.children
        return test

    return run


@pytest.fixture
def visit(open_page, monkeypatch):
    """Each call is a new tab, or a reload, in the browser that holds `secret`."""
    from tests.screens import SECRET

    def run(secret=SECRET, page="your_data"):
        monkeypatch.setattr("pages.common.state.browser_secret", lambda: secret)
        return open_page(page)

    return run


@pytest.fixture
def shared_fits(monkeypatch):
    monkeypatch.setattr("core.models.valuer.model.train", trained_once)


@pytest.fixture
def short_backtests(monkeypatch):
    """One fifth of the sales is tested, not each fifth in turn."""
    for module in ("pages.sections.accuracy.backtest", "core.accuracy.backtest"):
        monkeypatch.setattr(f"{module}.SMALL_MARKET", 0)
