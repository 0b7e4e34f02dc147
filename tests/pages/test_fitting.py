import threading
from concurrent.futures import wait

from pages.common import valuer


def test_a_fit_that_nobody_waits_for_gives_way_and_can_be_asked_for_again(simulated, monkeypatch):
    go_on = threading.Event()

    def slow_fit(market, progress):
        go_on.wait()
        progress(0.5, "Learning")
        return len(market)

    monkeypatch.setattr("core.models.valuer.fit", slow_fit)
    monkeypatch.setattr(valuer, "_PATIENCE", -1)
    old, new = (simulated.take(simulated.sales.index.argsort()[:count]) for count in (31, 32))
    jobs = [valuer._started(market.digest, market) for market in (old, new)]
    go_on.set()
    wait([job.future for job in jobs])
    assert [job.is_abandoned for job in jobs] == [True, False]
    assert valuer.valuer_if_ready(new) == 32
    assert valuer.current_valuer(old) == 31
