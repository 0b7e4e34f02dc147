"""The `homeworth` command."""

import argparse
import codecs
import sys
from collections.abc import Sequence
from importlib import import_module
from io import TextIOWrapper
from typing import NoReturn

from .errors import InputError
from .formats import MINUS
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


def _plainly(error: UnicodeError) -> tuple[str | bytes, int]:
    """What an output's encoding lacks, as when Windows redirects it. A minus must stay a minus."""
    assert isinstance(error, UnicodeEncodeError)
    text = error.object[error.start : error.end].replace(MINUS, "-")
    return text.encode("ascii", "backslashreplace").decode(), error.end


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command. Bad input gives exit status 2 and one message on standard error."""
    no_algebra_threads()
    codecs.register_error("plainly", _plainly)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(errors="plainly")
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
