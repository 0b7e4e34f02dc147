"""The one path from homes to log prices, as a scikit-learn pipeline."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import FunctionTransformer

from ...data.market import Market
from ...features.design import Designer, model_columns
from .encoding import TargetEncoder
from .ensemble.blend import Blend
from .imputing.imputer import NeighbourImputer
from .matrix import FeatureMatrix, with_local_price
from .settings import Plan, Spatial

STAGES = 3


@dataclass(frozen=True)
class MemberPredictions:
    """What a fitted pipeline makes of some homes, one row a home."""

    # Log prices at the last sale's date, one column for each member of the blend.
    members: np.ndarray
    # The market index at each home's date.
    offsets: np.ndarray
    # Signs of how hard each home is to price, in logs.
    difficulty: np.ndarray
    # In log price: from unknown facts, and from lying beyond the sales or their dates.
    imputation_variance: np.ndarray
    extrapolation_variance: np.ndarray

    @staticmethod
    def joined(parts: "list[MemberPredictions]") -> "MemberPredictions":
        columns = zip(*(vars(part).values() for part in parts), strict=True)
        return MemberPredictions(*map(np.concatenate, columns))


def fit_pipeline(sales: Market, plan: Plan, stage_done: Callable[[], None]) -> Pipeline:
    pipeline = Pipeline(
        [
            ("design", Designer(model_columns(sales))),
            ("encode", TargetEncoder(Spatial.NEIGHBOURS[plan.effort])),
            ("impute", NeighbourImputer()),
            ("total", FunctionTransformer(with_local_price)),
            ("blend", Blend(plan)),
        ]
    )
    log_prices = np.log(sales.prices)
    encoded = pipeline[:2].fit_transform(sales.sales, log_prices, encode__groups=sales.groups)
    stage_done()
    encoded = pipeline[2:-1].fit_transform(encoded)
    stage_done()
    pipeline[-1].fit(encoded)
    stage_done()
    return pipeline


def encode_homes(pipeline: Pipeline, homes: pd.DataFrame) -> FeatureMatrix:
    """The homes as the blend sees them."""
    design = pipeline["design"].transform(homes)
    return with_local_price(pipeline["impute"].transform(pipeline["encode"].transform(design)))


def predict_members(
    pipeline: Pipeline, homes: pd.DataFrame
) -> tuple[MemberPredictions, FeatureMatrix]:
    encoded = encode_homes(pipeline, homes)
    members = pipeline["blend"].members(encoded)
    beyond = pipeline["impute"].extrapolation_variance(encoded)
    if (index := pipeline["encode"].index_) is not None:
        beyond = beyond + index.forecast_variance(encoded.design.years)
    difficulty = pipeline["blend"].difficulty(encoded, members)
    return MemberPredictions(members, encoded.offsets, difficulty, encoded.gaps, beyond), encoded
