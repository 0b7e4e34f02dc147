"""The `homeworth` command."""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from .errors import InputError
from .threads import no_algebra_threads

COMMANDS = {
    "app": "open the dashboard (also what a bare `homeworth` does)",
    "inspect": "show how a sales file is read",
    "value": "price each home in a file",
    "report": "write a client report for each home in a file",
    "broker": "compare OLS and WLS fits on unseen sales",
    "evaluate": "measure models on unseen sales",
    "ratio": "run a ratio study of estimates against prices",
    "workspaces": "list the workspaces saved on this machine",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}. See `{self.prog} --help`.")


def main(argv: Sequence[str] | None = None) -> int:
    no_algebra_threads()
    """Run one command. Bad input gives exit status 2 and one message on standard error."""
    words = list(sys.argv[1:] if argv is None else argv) or ["app"]
    parser = _Parser(prog="homeworth", description="Price homes from a file of sales.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        subparser = commands.add_parser(name, help=summary, description=summary)
        if name == words[0]:
            command = import_module(f".commands.{name}", __package__)
            command.configure(subparser)
            subparser.set_defaults(run=command.run)
    try:
        args = parser.parse_args(words)
        args.run(args)
    except InputError as error:
        print(f"homeworth: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return 0
