"""The model's record on sales that it had not seen, which the grid and the report quote."""

from dataclasses import dataclass

from ..models.metrics import mdape, share_within
from ..models.valuer import Valuer


@dataclass(frozen=True)
class Accuracy:
    sales: int
    typical_error: float
    within_10: float
    within_20: float


def measured_accuracy(valuer: Valuer) -> Accuracy:
    scored = valuer.out_of_fold["scored"].to_numpy()
    pairs = valuer.out_of_fold["estimate"].to_numpy()[scored], valuer.market.prices[scored]
    return Accuracy(
        int(scored.sum()), mdape(*pairs), share_within(*pairs, 0.1), share_within(*pairs, 0.2)
    )
