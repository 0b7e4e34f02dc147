"""Imports point one way."""

import ast
from pathlib import Path

CORE = Path(__file__).parents[1] / "core"
LAYERS = ["data", "features", "models", "analysis", "charts", "reports", "commands"]


def imports(path):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.ImportFrom):
            names = [node.module] if node.module else [name.name for name in node.names]
            yield from ((node.level, name.split(".")[0]) for name in names)
        elif isinstance(node, ast.Import):
            yield from ((0, name.name.split(".")[0]) for name in node.names)


def test_core_knows_nothing_of_streamlit_or_pages_and_imports_itself_relatively():
    found = {name for path in CORE.rglob("*.py") for level, name in imports(path) if level == 0}
    assert "numpy" in found
    assert not found & {"streamlit", "pages", "core", "homeworth"}


def test_no_layer_imports_a_later_one():
    backward = [
        f"{layer}/{path.name} imports {name}"
        for rank, layer in enumerate(LAYERS)
        for path in (CORE / layer).glob("*.py")
        for level, name in imports(path)
        if level == 2 and name in LAYERS[rank + 1 :]
    ]
    assert backward == []
