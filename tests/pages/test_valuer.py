from concurrent.futures import ThreadPoolExecutor

from core import read_sales
from pages.common.valuer import current_valuer
from tests.simulate import simulated_sales


def test_five_visitors_at_once_share_one_fit(monkeypatch):
    from core.models import valuer

    fits, fit = [], valuer.fit
    monkeypatch.setattr(valuer, "fit", lambda *args, **more: fits.append(1) or fit(*args, **more))
    markets = [read_sales(simulated_sales(41, seed=5)) for _ in range(5)]
    with ThreadPoolExecutor(5) as visitors:
        valuers = list(visitors.map(current_valuer, markets))
    assert len(fits) == len(set(valuers)) == 1
