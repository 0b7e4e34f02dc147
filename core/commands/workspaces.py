"""`homeworth workspaces`: list what every browser has saved on this machine."""

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING, Any

from ..errors import InputError
from ..formats import counted
from .options import add_json, print_json

if TYPE_CHECKING:
    from ..workspace.store import Saved


def configure(parser: ArgumentParser) -> None:
    add_json(parser)


def run(args: Namespace) -> None:
    from ..workspace.store import data_folder, every_workspace

    found = [_described(saved) for saved in every_workspace()]
    if args.json:
        print_json({"folder": str(data_folder()), "workspaces": found})
        return
    print(f"{counted(len(found), 'workspace')} in {data_folder()}")
    for entry in found:
        print(f"{entry['id']}  {entry['last_used'].replace('T', ' ')}  {_contents(entry)}")
    if found:
        print("Open one with: homeworth app ID")


def _described(saved: "Saved") -> dict[str, Any]:
    entry = {
        "id": saved.id,
        "folder": str(saved.folder),
        "last_used": saved.last_used.isoformat(timespec="minutes"),
    }
    try:
        space = saved.load()
    except InputError as error:
        return entry | {"problem": str(error)}
    files = [file.name for file in space.files.values()]
    return entry | {"name": space.title, "files": files, "valuations": len(space.valuations)}


def _contents(entry: dict[str, Any]) -> str:
    if "problem" in entry:
        return str(entry["problem"])
    # A name comes from a visitor, and must not steer the terminal.
    name = "".join(filter(str.isprintable, entry["name"]))
    return f"{name} ({counted(entry['valuations'], 'saved valuation')})"
