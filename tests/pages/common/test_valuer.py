import threading
from concurrent.futures import ThreadPoolExecutor

from core import read_sales
from core.models.valuer import model
from pages.common import valuer
from tests.simulate import simulated_sales


def test_five_visitors_at_once_share_one_fit(monkeypatch):
    fits, fit = [], model.fit
    monkeypatch.setattr(model, "fit", lambda *args, **more: fits.append(1) or fit(*args, **more))
    markets = [read_sales(simulated_sales(41, seed=5)) for _ in range(5)]
    with ThreadPoolExecutor(5) as visitors:
        valuers = list(visitors.map(valuer.current_valuer, markets))
    assert len(fits) == len(set(valuers)) == 1


def test_a_fit_that_nobody_waits_for_gives_way_and_can_be_asked_for_again(simulated, monkeypatch):
    go_on = threading.Event()

    def slow_fit(market, progress):
        go_on.wait()
        progress(0.5)
        return len(market)

    monkeypatch.setattr("core.models.valuer.model.fit", slow_fit)
    monkeypatch.setattr(valuer, "_PATIENCE", -1)
    old, new = (simulated.take(simulated.sales.index.argsort()[:count]) for count in (31, 32))
    jobs = [valuer._started(market.digest, market) for market in (old, new)]
    go_on.set()
    for job in jobs:
        job.finished.wait()
    assert [job.cancelled for job in jobs] == [True, False]
    assert valuer.valuer_if_ready(new) == 32
    assert valuer.current_valuer(old) == 31
