"""Markets to try the product on. A sample is a file with friendly labels, read like any other."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from ..errors import InputError
from .columns import Role

DEFAULT_SAMPLE = "ames"


@dataclass(frozen=True)
class Sample:
    title: str
    description: str
    credit: str
    # Gives the sample as a CSV file.
    content: Callable[[], bytes]
    currency: str
    area_unit: str
    # What no reader could tell from the file: roles by header, and grades from worst to best.
    roles: Mapping[str, Role] = field(default_factory=dict)
    orders: Mapping[str, tuple[str, ...]] = field(default_factory=dict)


def names_sample(source: str) -> bool:
    """A file of the same name comes first."""
    return source in SAMPLES and not Path(source).is_file()


def _bundled(name: str) -> bytes:
    return (Path(__file__).parent / "samples" / f"{name}.csv").read_bytes()


_CALIFORNIA_LABELS = {
    "MedHouseVal": "Median house value",
    "MedInc": "Median household income",
    "HouseAge": "Median house age",
    "AveRooms": "Rooms per household",
    "AveBedrms": "Bedrooms per household",
    "AveOccup": "People per household",
}


def _california() -> bytes:
    from http.client import HTTPException

    from sklearn.datasets import fetch_california_housing

    try:
        districts = fetch_california_housing(as_frame=True, n_retries=1).frame
    except (OSError, HTTPException) as error:
        raise InputError(
            "The California sample has to be downloaded once, and the download failed. "
            "Connect to the internet and try again. Ames and Windsor work offline."
        ) from error
    in_dollars = districts.assign(
        MedHouseVal=(districts["MedHouseVal"] * 100_000).round().astype(int),
        MedInc=(districts["MedInc"] * 10_000).round().astype(int),
    )
    return in_dollars.round(2).rename(columns=_CALIFORNIA_LABELS).to_csv(index=False).encode()


_FINISHES = (
    "None",
    "Unfinished",
    "Low quality",
    "Recreation room",
    "Basic living space",
    "Average living space",
    "Good living space",
)

SAMPLES = {
    "ames": Sample(
        title="Ames, Iowa",
        description="2,930 sales from 2006 to 2010, with the assessor's record of each home.",
        credit="Dean De Cock (2011), from the Ames City Assessor's Office.",
        content=partial(_bundled, "ames"),
        currency="$",
        area_unit="sq ft",
        orders={
            "Basement finish": _FINISHES,
            "Basement second finish": _FINISHES,
            "Basement daylight": ("None", "Below ground", "Minimal", "Average", "Good"),
            "Garage finish": ("None", "Unfinished", "Roughly finished", "Finished"),
            "Driveway": ("Dirt or gravel", "Partly paved", "Paved"),
            "Functional defects": (
                "Salvage only",
                "Severely damaged",
                "Very major",
                "Major",
                "Moderate",
                "Minor",
                "Very minor",
                "No defects",
            ),
        },
    ),
    "windsor": Sample(
        title="Windsor, Ontario",
        description="546 sales from 1987, in Canadian dollars, with eleven facts about each home.",
        credit="Paul Anglin and Ramazan Gençay (1996).",
        content=partial(_bundled, "windsor"),
        currency="C$",
        area_unit="sq ft",
    ),
    "california": Sample(
        title="California, 1990 district medians",
        description="Median values of 20,640 census districts in 1990, not sales of single homes. "
        "Values stop at $500,001.",
        credit="Kelley Pace and Ronald Barry (1997), from the 1990 US census.",
        content=_california,
        currency="$",
        area_unit="",
        roles={"Median house value": Role.PRICE, "Bedrooms per household": Role.QUANTITY},
    ),
}
