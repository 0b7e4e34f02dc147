"""Homeworth from Python: `fit(read_sales("sales.csv")).value("homes.csv")`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from .errors import InputError

if TYPE_CHECKING:
    from .data.reading import read_sales
    from .models.valuer.estimator import HomeValuer
    from .models.valuer.model import fit

__all__ = ["HomeValuer", "InputError", "fit", "read_sales"]

# Loaded on first use: pandas and scikit-learn take seconds to import.
_MODULES = {
    "HomeValuer": ".models.valuer.estimator",
    "read_sales": ".data.reading",
    "fit": ".models.valuer.model",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_MODULES[name], __name__), name)
