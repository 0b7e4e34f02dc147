"""`homeworth app`: open the dashboard."""

import runpy
import socket
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..errors import InputError
from .options import add_reading, choices_from

# The settings beside it keep the server on loopback and send no usage statistics.
_SCRIPT = Path(__file__).resolve().parents[2] / "app.py"


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "sales",
        metavar="SALES",
        nargs="?",
        help="a file of sales, a sample's name, a .homeworth file or the id of a saved workspace",
    )
    parser.add_argument("--port", type=int, metavar="N", help="default: 8501, or the next free one")
    add_reading(parser)


def run(args: Namespace) -> None:
    options = []
    if args.port is not None:
        _check_port(args.port)
        options.append(f"--server.port={args.port}")
    if args.sales is not None:
        _announce(args)
    elif choices_from(args):
        raise InputError("An option for reading sales needs SALES. Name the file too.")
    # By name, so that `core` holds no Streamlit import; in this process, so that signals reach it.
    sys.argv = ["streamlit", "run", str(_SCRIPT), *options]
    runpy.run_module("streamlit", run_name="__main__")


def _announce(args: Namespace) -> None:
    """Reads the sales once here, so that a bad file is refused before a server starts."""
    from ..workspace.sales import read_workspace
    from ..workspace.start import Start

    start = Start(args.sales, choices_from(args))
    draft = start.draft()
    read_workspace(draft.workspace, draft.tables.__getitem__)
    start.announce()


def _check_port(port: int) -> None:
    if not 0 < port < 2**16:
        raise InputError(f"--port must be from 1 to 65535, not {port}.")
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except OSError as error:
        raise InputError(
            f"Port {port} is not free. Choose another, or leave out --port."
        ) from error
