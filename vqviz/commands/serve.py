"""vqviz with no subcommand: the app."""

import argparse
from pathlib import Path


def add_to(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--room", action="store_true", help="serve the local network, not just this machine"
    )
    parser.add_argument(
        "--port", type=int, help="the app's port (default: 8501, or the next free one)"
    )
    parser.add_argument("--lessons", type=Path, metavar="FOLDER", help="use your own lesson files")
    parser.add_argument("--headless", action="store_true", help="do not open a browser")
    parser.set_defaults(run=_serve)


def _serve(options: argparse.Namespace) -> None:
    from vqviz.ui.server import serve

    serve(options.room, options.port, options.lessons, options.headless)
