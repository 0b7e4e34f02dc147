"""Every number that shapes the valuer, by the part that uses it.

Prices are in logs, so 0.05 is about 5%. A "deviation" is a robust standard deviation. Each value
was chosen by cross-validation on training sales. The blend's members keep theirs in their table.
"""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from ...data.columns import Role
from ...errors import InputError

# The noise that even made-up prices are granted, so that nothing divides by zero.
LEAST_NOISE = 0.002
# Statistics that settle quickly are taken from an even sample of about this many sales.
SAMPLE = 20_000
# Under this many sales there is time for more trees, and need for the pattern submodels.
SMALL = 4000
EFFORTS = {"quick": 1, "thorough": 4}


@dataclass(frozen=True)
class Plan:
    """How much work one fit gets."""

    effort: str
    sales: int
    # The fit that prices homes, and not one of those that calibrate its ranges.
    is_final: bool = False

    def __post_init__(self) -> None:
        if self.effort not in EFFORTS:
            raise InputError(f'The effort must be "quick" or "thorough", not "{self.effort}".')

    @property
    def work(self) -> int:
        return EFFORTS[self.effort]

    @property
    def patience(self) -> int:
        """Boosters grow this many times their usual trees, each learning less."""
        return self.work * (3 if self.is_final and self.sales < SMALL else 1)


class Hedonic:
    ROUNDS = 4  # of reweighting, and of estimating each term's shrinkage
    HUBER = 2.5  # deviations, beyond which a sale counts for less and less
    TREND_POWER = 4  # of that weight, for the index: a wild price may be a mistyped date
    FIRST_PENALTY = 8.0  # in sales, on each fact and level until the data give a better one
    PERIOD_PENALTY = 0.1  # next to none: the trend is smoothed afterwards
    NOISE_UNDERSTATED = 1.2  # as fitted values hug their own sales
    SLIGHT_SLOPE = 0.02  # a fact with a stronger effect is hardly shrunk
    FEW_LEVELS = 15  # a category with no more describes the home, and not its place
    MOST_PERIODS = 16  # of the rough index that the other terms are fitted beside
    SALES_A_CELL = (300, 60, 12)  # of three ever finer maps
    RESALES = 0.05  # the share of resales from which each home gets an effect of its own
    # Levels first differ by a fifth of the noise, and always by a fortieth. None is shrunk by less
    # than 0.3 of a sale.
    FIRST_BETWEEN, LEAST_BETWEEN, LEAST_SHRINKAGE = 5, 40, 0.3


class Trend:
    MOST_KNOTS = 96  # two a month, up to this many
    BENDS = (0.01, 0.03, 0.08, 0.2, 0.5)  # yearly spreads of the slope, weighed by their evidence
    WANDERS = (0.003, 0.02, 0.05)  # and of the level
    FIRST_SLOPE = 0.1  # the spread of the yearly slope before any sale
    SLOPE_MONTHS = 3  # the last so many give the slope that is carried on
    FADE = 6 / 12  # years: the time constant with which that slope fades
    YEARLY_DRIFT, NEW_TREND = 0.05, 0.04  # what no past sale can tell: wander, and a turn
    HORIZON = np.timedelta64(731, "D")  # the index is followed this far outside the sales


class Encoding:
    FOLDS = 8  # a sale's categories are scored from the other folds
    SWEEPS = 4  # of backfitting over the categories
    WILD, LEAST_WILD = 8.0, 0.5  # a price is pulled in to so many deviations, but no nearer than so


class Spatial:
    NEIGHBOURS: ClassVar = {"quick": 32, "thorough": 48}
    RINGS = (3, 10, None)  # means are taken over the nearest so many, and over all
    WILD = 6.0  # deviations, within which a neighbour's premium is held
    # Among sales at one point, as in a block of flats, the like and recent come first: kilometres
    # for one unit of structural value, and for a year.
    LIKENESS_KM, YEAR_KM = 0.03, 0.005
    LEAST_NEAR = 0.02  # km: no sale counts as nearer
    CLUSTERS, CLUSTER_SALES, STEPS = 60, 48, 10  # kriging learns its rates on these, in such steps
    # It starts from a short and a long term, each fading with distance, unlikeness and years.
    FIRST_RATES = ((0.04, 0.02, 0.02), (0.015, 0.2, 0.05))
    FIRST_SIZE, LEAST_NUGGET = 0.3, 0.01  # of each term's variance, and of a sale's own
    SHARED = 3.0  # the variance of a level that all nearby share, so that weights sum to about 1
    # Without coordinates, a made-up map needs this many sales. It is drawn from places and from
    # categories of many levels, up to three, each with steps 0.4 as long as the one before.
    CHARTED_FROM, MANY_LEVELS, DEPTH, FINER = 2000, 100, 3, 0.4


class Structure:
    TRAITS = 12  # the weightiest facts, which say how alike two neighbours are
    REACH, NOISE, LANDMARKS = 0.6, 0.7, 300  # of its Gaussian process
    MOST_SALES = 50_000


class Imputing:
    DONORS = 40  # similar sales, whose mean fills an unknown fact
    SLIGHT = 0.05  # blanks that leave less than this share of the noise open need no donors
    # How far donors really depart from the regression, for a home with a known place and for one
    # without. Their mean is trusted in so far as chance alone would give less.
    PLACED_BEND, UNPLACED_BEND = 0.12, 0.025
    RIDGE, RIDGE_SALES = 0.002, 8  # steady the covariance: a share of each variance, and so many
    WORTH_ASKING = 0.01  # the share of the noise that the most useful fact must close


class Likeness:
    """Each is a distance between two homes."""

    # What people look at in a comparable counts this much for each standard deviation at least.
    LEAST_WEIGHTS: ClassVar = {
        Role.LIVING_AREA: 0.08,
        Role.YEAR_BUILT: 0.04,
        Role.BEDROOMS: 0.015,
        Role.BATHS: 0.015,
        Role.LOT_AREA: 0.02,
    }
    LEAST_WEIGHT = 0.003  # and any other number this much
    A_YEAR = 0.04
    ANOTHER_PLACE, WITH_COORDINATES = 0.08, 0.3  # and the share of it left beside coordinates
    NEARBY, LOCAL_SALES, LEAST_KM = 0.08, 40, 0.3  # for the radius that holds so many sales
    TREE_FACTS = 7  # the search tree has the weightiest facts; its candidates are ranked on all
    # Among so many sales the tree may skip a branch that could be only this much nearer. That
    # halves the search, and changes under 1% of the five nearest.
    SLACK, MANY_SALES = 0.5, 50_000


class Extrapolation:
    WANDER_A_KM = 0.08  # of prices, where there is no sale; less in a thinly sold market
    REMOTE = 3  # times as far from a sale as all but 1% of sales are: the home is flagged
    # The share of the noise that a level never seen adds: a place, any other, and all together.
    UNSEEN_PLACE, UNSEEN_LEVEL, MOST_UNSEEN = 0.3, 0.1, 0.6
    # There is no estimate over so many times beyond every price, or past this added variance.
    BELIEVABLE, GUESSWORK = 4, 0.7**2


class Blending:
    MOST_SALES = 400_000  # for `quick`. All sales still serve as neighbours
    # Members start from this share of the ridge. Trees that may only rise with size and grade
    # could never take back a slope that is too steep, so they are left some of it to learn.
    HEAD_START = 0.35
    PRIOR_SALES = 300  # the table's weights count as much as this many sales
    WILD = 6  # median errors, within which an error is held while the weights are learned


class Kernel:
    REACH = 0.7  # the inverse of its length scale
    LEAST_IMPACT = 0.002  # even a fact without effect sets homes a little apart
    ANOTHER_LEVEL, MOST_LEVELS = 0.22, 60  # so does a level, of a category with no more than these


class Submodels:
    SHARE, WIDE_GAP = 0.5, 0.05**2  # their weight, once unknown facts leave this variance open
    HEAD_START, NOISE, LANDMARKS = 0.5, 0.3, 250  # of each one's Gaussian process


class Calibration:
    FOLDS_UNDER: ClassVar = {800: 10, 2000: 5}  # the fewer the sales, the more folds
    FEWEST_FOLDS, MOST_A_FOLD = 4, 10_000
    ENOUGH = 6000  # errors. A large market stops at the fold that gives them
    MOST_SALES = 300_000  # for each fold's fit, which errs toward wider ranges
    HIDINGS, HIDDEN_SALES = 6, 150  # for each fold: ways to hide facts, and sales for each
    SIZE_FIRST = 0.4  # out of 1: the living area's lead in the random order of facts given
    LOCATED = 0.3  # the share of hidings that keep the coordinates


class Ranges:
    LOWEST_LEVEL, HIGHEST_LEVEL = 0.5, 0.99
    FOLDS = 5  # each calibrating error is taken with weights and widths from the other folds
    STEADYING_SALES = 100  # one width for all homes counts as much as this many sales
    NARROWEST, WIDEST = -1.2, 1.6  # the log of a home's width over the usual one
    # What unknown facts leave open is multiplied by one of these, leaning to the usual one.
    GAP_FACTORS, USUAL_GAP_FACTOR = np.geomspace(0.35, 5.6, 17), 1.2
    TWO_SIDED = 500  # errors, from which each end is calibrated on its own
    LUCKY_SALES = 5  # a quantile of fewer may be lucky, so it is widened by this over their count


class Flags:
    FEW_IN_MARKET, FEW_IN_PLACE = 100, 5  # sales, under which evidence is thin
    NOTABLE = 0.01  # a fact that moves prices less is not worth a warning
    WIDE_GAP = 2  # times the noise, left open by unknown facts
    LONG_AGO = np.timedelta64(366, "D")  # before the last sale


class Explaining:
    ORDERS = 3  # of the facts, each also taken in reverse
    MOST_SALES = 5000
