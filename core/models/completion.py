"""Filled-in facts in the user's own terms, to show and to compare homes by."""

import numpy as np
import pandas as pd
from sklearn.pipeline import Pipeline

from ..data.market import Market
from ..data.parts import settle_parts
from .pipeline import scores_of


def completed(market: Market, pipeline: Pipeline, homes: pd.DataFrame) -> pd.DataFrame:
    """A number is the similar sales' value nearest to the model's; a category, their commonest."""
    designer, scores = pipeline["design"], scores_of(pipeline, homes)
    donors, shares = pipeline["fill"].donors(scores.design)
    numbers = designer.unscaled(scores.matrix[:, : len(designer.number_inputs_)])
    modelled = {source.column: numbers[:, at] for at, source in enumerate(designer.number_inputs_)}
    learned, filled = np.flatnonzero(market.trainable), {}
    for column in market.features:
        blank = homes[column.name].isna().to_numpy()
        if not blank.any():
            continue
        values = market.sales[column.name].array.take(learned[donors[blank]].ravel())
        if column.is_numeric:
            offered = np.asarray(values, dtype=float).reshape(blank.sum(), -1)
            known = np.isfinite(offered) * shares[blank]
            mean = np.nansum(offered * known, axis=1) / (known.sum(axis=1) + 1e-12)
            wanted = modelled[column][blank] if column in modelled else mean
            best = np.nan_to_num(np.abs(offered - wanted[:, None]), nan=np.inf).argmin(axis=1)
        else:
            codes = values.factorize()[0].reshape(blank.sum(), -1)
            votes = np.einsum("hab,hb->ha", codes[:, :, None] == codes[:, None], shares[blank])
            best = np.where(codes < 0, -1, votes).argmax(axis=1)
        result = homes[column.name].to_numpy(float if column.is_numeric else object, copy=True)
        result[blank] = np.asarray(values)[np.arange(len(best)) * donors.shape[1] + best]
        filled[column.name] = result
    settled = settle_parts(market.columns, homes.assign(**filled))
    # A thing that similar homes lack must not wipe out what was said of this home's.
    return homes.assign(
        **{
            name: np.where(homes[name].isna(), settled[name], values)
            for name, values in filled.items()
        }
    )
