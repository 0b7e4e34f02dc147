import pytest

from core import InputError
from core.files import write_output
from core.formats import counted, listed, money, percent


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (money(182_449, "$"), "$182,400"),
        (money(182_449.4, "$", digits=None), "$182,449"),
        (money(-1250, "€", signed=True), "−€1,250"),
        (money(99_999, "CHF", signed=True), "+CHF 100,000"),
        (money(38.45), "38.45"),
        (money(float("nan"), "$"), "–"),
        (percent(-0.0004, 1, signed=True), "0.0%"),
        (percent(0.125, 1, signed=True), "+12.5%"),
        (counted(2930, "sale"), "2,930 sales"),
        (listed(["a", "b", "c"]), "a, b and c"),
        (listed(["a"]), "a"),
    ],
)
def test_figures_read_as_people_write_them(text, expected):
    assert text == expected


def test_an_interrupted_write_leaves_the_old_file(tmp_path, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    path = tmp_path / "out.csv"
    path.write_bytes(b"old")
    monkeypatch.setattr("os.fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        write_output(path, b"new")
    assert [(file.name, file.read_bytes()) for file in tmp_path.iterdir()] == [("out.csv", b"old")]
    with pytest.raises(InputError, match="Could not write"):
        write_output(tmp_path / "nowhere" / "out.csv", b"new")
