"""The one path from homes to log prices, as a scikit-learn pipeline."""

from collections.abc import Callable
from dataclasses import dataclass, fields

import numpy as np
import pandas as pd
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import FunctionTransformer

from ..data.market import Market
from ..features.design import Designer, model_columns
from .blend import Blend
from .effort import Plan
from .filling import Filler
from .scores import Scores, with_local_price
from .scoring import Scorer

STAGES = 3


@dataclass(frozen=True)
class Opinions:
    """What a fitted pipeline makes of some homes, one row a home."""

    # Log prices at the last sale's date, one column for each member of the blend.
    members: np.ndarray
    # The market index at each home's date.
    offsets: np.ndarray
    # Signs of how hard each home is to price, in logs.
    hardness: np.ndarray
    # Variance in log price from unknown facts, and from lying beyond the sales or their dates.
    gaps: np.ndarray
    beyond: np.ndarray

    @staticmethod
    def joined(parts: "list[Opinions]") -> "Opinions":
        names = [field.name for field in fields(Opinions)]
        return Opinions(*(np.concatenate([getattr(p, name) for p in parts]) for name in names))


def fit_pipeline(
    sales: Market, plan: Plan, stage_done: Callable[[], None] = lambda: None
) -> Pipeline:
    pipeline = Pipeline(
        [
            ("design", Designer(model_columns(sales))),
            ("score", Scorer(plan.neighbours)),
            ("fill", Filler()),
            ("total", FunctionTransformer(with_local_price)),
            ("blend", Blend(plan)),
        ]
    )
    scores = pipeline[:2].fit_transform(
        sales.sales, np.log(sales.prices), score__groups=sales.groups
    )
    stage_done()
    scores = pipeline[2:-1].fit_transform(scores)
    stage_done()
    pipeline[-1].fit(scores)
    stage_done()
    return pipeline


def scores_of(pipeline: Pipeline, homes: pd.DataFrame) -> Scores:
    """The homes as the blend sees them."""
    design = pipeline["design"].transform(homes)
    return with_local_price(pipeline["fill"].transform(pipeline["score"].transform(design)))


def opinions_of(pipeline: Pipeline, scores: Scores) -> Opinions:
    members = pipeline["blend"].members(scores)
    beyond = pipeline["fill"].strangeness(scores)
    if (index := pipeline["score"].index_) is not None:
        beyond = beyond + index.forecast_variance(scores.design.years)
    hardness = pipeline["blend"].hardness(scores, members)
    return Opinions(members, scores.offsets, hardness, scores.gaps, beyond)
