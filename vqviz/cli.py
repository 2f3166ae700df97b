"""The vqviz command. Its subcommands are in commands/."""

import argparse
import sys
from collections.abc import Sequence

from vqviz.commands import homework, images, publish, serve, train


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    for stream in (sys.stdout, sys.stderr):  # a narrow console encoding must not fail on × or δ
        getattr(stream, "reconfigure", lambda **_: None)(errors="replace")
    try:
        options.run(options)
    except ValueError as error:
        print(f"vqviz: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "vqviz", description="Teach LBG vector quantisation. With no command, starts the app."
    )
    serve.add_to(parser)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for module in (train, images, homework, publish):
        module.add_to(commands)
    return parser
