"""Filled-in facts in the user's own terms, to show and to compare homes by."""

import numpy as np
import pandas as pd
from sklearn.pipeline import Pipeline

from ....data.columns import YEAR_ROLES
from ....data.market import Market
from ..pipeline import encode_homes


def completed(market: Market, pipeline: Pipeline, homes: pd.DataFrame) -> pd.DataFrame:
    """The homes' facts, each unknown one taken from one of the similar sales."""
    designer, encoded = pipeline["design"], encode_homes(pipeline, homes)
    donors, shares = pipeline["impute"].donors(encoded.design)
    sales = np.flatnonzero(market.trainable)[donors]
    numbers = designer.unscaled(encoded.matrix[:, : len(designer.number_inputs_)])
    modelled = {source.column: numbers[:, at] for at, source in enumerate(designer.number_inputs_)}
    filled = {}
    for column in market.features:
        values = homes[column.name].to_numpy(float if column.is_numeric else object, copy=True)
        is_never = column.tells_absence and column.role in YEAR_ROLES
        blank = pd.isna(values) & (not is_never)
        offered = market.sales[column.name].array.take(sales[blank].ravel())
        if column.is_numeric:
            wanted = modelled[column][blank] if column in modelled else None
            best = _nearest(np.asarray(offered).reshape(-1, sales.shape[1]), shares[blank], wanted)
        else:
            best = _commonest(offered.factorize()[0].reshape(-1, sales.shape[1]), shares[blank])
        values[blank] = np.asarray(offered)[np.arange(len(best)) * sales.shape[1] + best]
        filled[column.name] = values
    return pd.DataFrame(filled, index=homes.index)


def _nearest(offered: np.ndarray, shares: np.ndarray, wanted: np.ndarray | None) -> np.ndarray:
    """In each row, the value nearest to the model's own, or else to the mean."""
    if wanted is None:
        shares = shares * np.isfinite(offered)
        wanted = np.nansum(offered * shares, axis=1) / (shares.sum(axis=1) + 1e-12)
    return np.nan_to_num(np.abs(offered - wanted[:, None]), nan=np.inf).argmin(axis=1)


def _commonest(codes: np.ndarray, shares: np.ndarray) -> np.ndarray:
    votes = np.einsum("hab,hb->ha", codes[:, :, None] == codes[:, None], shares)
    return np.where(codes < 0, -1, votes).argmax(axis=1)
