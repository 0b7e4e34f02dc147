import numpy as np
import pytest

from core.charts.maps import base_map, map_points

TOWN = np.random.default_rng(0).uniform([42.0, -93.7], [42.06, -93.6], size=(500, 2))


def test_without_tiles_the_map_names_no_server():
    assert "http" not in base_map(TOWN, map_points(TOWN)).to_json()


def test_tiles_lie_beneath_the_points_with_their_credit():
    (layer,) = base_map(TOWN, tiles=True).layout.map.layers
    assert layer.below == "traces"
    assert "OpenStreetMap" in layer.sourceattribution


def test_unknown_and_stray_points_leave_the_view_alone():
    view = base_map(np.vstack([TOWN, [np.nan, -93.6], [0, 0]])).layout.map
    assert (view.center.lat, view.center.lon) == pytest.approx((42.03, -93.65), abs=0.005)
    assert view.zoom == pytest.approx(base_map(TOWN).layout.map.zoom, abs=0.1)


def test_the_browser_fits_the_view_only_where_no_point_strays():
    assert base_map(TOWN, snug=True).layout.map.zoom is None
    assert base_map(np.vstack([TOWN, [0, 0]]), snug=True).layout.map.zoom > 10


def test_one_point_is_shown_at_street_scale():
    assert 14 < base_map(TOWN[:1]).layout.map.zoom < 17
