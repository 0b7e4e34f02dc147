"""From degrees to kilometres. A point is a latitude and a longitude."""

import numpy as np

KM_A_DEGREE, KM_A_MILE = 111.195, 1.609344
EARTH_RADIUS_KM = np.degrees(KM_A_DEGREE)


def offsets_km(origin: np.ndarray, points: np.ndarray) -> np.ndarray:
    """How far north and east of `origin` each point is, on a flat map that is true near it."""
    degrees = (points - origin + 180) % 360 - 180
    return degrees * KM_A_DEGREE * [1, np.cos(np.radians(origin[0]))]


def distances_km(origin: np.ndarray, points: np.ndarray) -> np.ndarray:
    return np.hypot(*offsets_km(origin, points).T)


def on_globe(points: np.ndarray) -> np.ndarray:
    """As points in space, for distances that may span continents."""
    north, east = np.radians(points).T
    ring = np.cos(north)
    return EARTH_RADIUS_KM * np.column_stack(
        [ring * np.cos(east), ring * np.sin(east), np.sin(north)]
    )
