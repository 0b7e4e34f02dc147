"""Imports point one way, at every depth, and names have one meaning."""

import ast
import graphlib
import tomllib
from collections import Counter, defaultdict
from pathlib import Path

import core.models.lab
import core.models.lab_recipes

ROOT = Path(__file__).parents[1]
SOURCES = {
    path.relative_to(ROOT).with_suffix("").parts: ast.parse(path.read_text())
    for folder in ("core", "pages")
    for path in (ROOT / folder).rglob("*.py")
}
# Each may import those before it. The helpers at the top of `core` may be imported by any.
LAYERS = (
    *("stats", "data", "workspace", "features", "models.valuer", "explore", "broker", "accuracy"),
    *("comparables", "pricing", "models.lab_recipes", "models.lab"),
    *("charts", "reports", "commands"),
)


def imports(module):
    """The absolute name of each thing imported, in a function or for types alone too."""
    for node in ast.walk(SOURCES[module]):
        if isinstance(node, ast.ImportFrom):
            base = module[: -node.level] if node.level else ()
            base += tuple(node.module.split(".")) if node.module else ()
            yield from ((*base, name.name) for name in node.names)
        elif isinstance(node, ast.Import):
            yield from (tuple(name.name.split(".")) for name in node.names)


def rank(name):
    dotted = ".".join(name) + "."
    return next((at for at, own in enumerate(LAYERS) if dotted.startswith(f"core.{own}.")), None)


def test_core_knows_nothing_of_streamlit_or_pages_and_imports_itself_relatively():
    found = {name[0] for module in SOURCES if module[0] == "core" for name in imports(module)}
    assert "numpy" in found
    assert not found & {"streamlit", "pages", "homeworth"}
    nodes = (
        node for module in SOURCES if module[0] == "core" for node in ast.walk(SOURCES[module])
    )
    named = (node.module for node in nodes if isinstance(node, ast.ImportFrom) and not node.level)
    assert not [name for name in named if name.startswith("core")]


def test_no_layer_imports_a_later_one():
    inner = [module for module in SOURCES if module[0] == "core" and len(module) > 2]
    assert [module for module in inner if rank(module) is None] == [("core", "models", "__init__")]
    backward = [
        (module, name)
        for module in inner
        for name in imports(module)
        if (rank(name) or 0) > (rank(module) or 0)
    ]
    assert backward == []


def test_sibling_folders_never_import_each_other_in_a_circle():
    needs = defaultdict(set)
    folders = {module[:-1] for module in SOURCES}
    for module in SOURCES:
        for name in imports(module):
            shared = sum(module[:end] == name[:end] for end in range(1, len(module) + 1))
            own, other = module[: shared + 1], name[: shared + 1]
            # The folders of `core` itself are ordered by `LAYERS`.
            if {own, other} <= folders and module[:shared] != ("core",):
                needs[own].add(other)
    order = list(graphlib.TopologicalSorter(needs).static_order())
    assert order.index(("core", "data", "text")) < order.index(("core", "data", "screening"))
    assert order.index(("pages", "common")) < order.index(("pages", "sections"))


def test_no_two_public_classes_share_a_name():
    nodes = (node for tree in SOURCES.values() for node in tree.body)
    names = Counter(node.name for node in nodes if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1 and name[0] != "_"] == []


def test_the_manuals_names_are_defined_where_it_shows_them():
    recipes = core.models.lab_recipes
    assert core.models.lab.Lab.__module__ == "core.models.lab"
    assert recipes.Single.__module__ == recipes.Ensemble.__module__ == "core.models.lab_recipes"


def test_every_folder_is_packaged():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    assert set(listed) == {"homeworth", *(".".join(["homeworth", *m[:-1]]) for m in SOURCES)}
