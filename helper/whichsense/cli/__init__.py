"""The `whichsense` command. Each subcommand is a module here that exposes `command`."""

import importlib
import os
import sys
from typing import Any

import click

from whichsense.cli.terminal import printable
from whichsense.errors import WhichsenseError

# Summarised here so that neither --help nor one command pays for another's imports.
_COMMANDS = {
    "serve": "Run the helper that the browser extension talks to.",
    "pair": "Print the address that pairs an extension with the helper.",
    "define": "Show a word's meanings, the one that fits the sentence first.",
    "annotate": "Answer lookup requests, one JSON object a line.",
    "dictionaries": "List, add, remove, enable and disable dictionaries.",
    "senses": "Show a word's merged senses, and why they were joined.",
    "learn": "Learn the topic signatures of words now.",
    "learning": "Allow or stop learning from the web, and see its queue.",
    "packs": "Share what was learned, or add what others learned.",
    "saved": "List, export and delete saved words.",
    "service": "Run the helper in the background from log-in.",
    "doctor": "Check the installation, and name the fix for each fault.",
    "data": "Back up, restore or erase your data.",
    "evaluate": "Measure the ranking on public data.",
    "train": "Fit one of the models again.",
}
_EXTRAS = {
    "cluster": ("dask", "distributed"),
    "evaluate": ("nltk", "psutil", "sklearn"),
    "train": ("onnx", "safetensors", "torch", "transformers"),
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        # Before numpy loads. Our products are small, and its threads would spin on the encoder's cores.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        command: click.Command = importlib.import_module(f"{__name__}.{cmd_name}").command
        command.name = cmd_name
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(_COMMANDS.items()))

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # Click ends quietly when the reader, such as `head`, has had enough.
        except (WhichsenseError, OSError) as error:
            raise click.ClickException(printable(str(error))) from error
        except ModuleNotFoundError as error:
            missing = (error.name or "").partition(".")[0]
            for extra, modules in _EXTRAS.items():
                if missing in modules:
                    install = f'{sys.executable} -m pip install -e ".[{extra}]"'
                    advice = f"This needs {missing}. In Whichsense's source folder, run: {install}"
                    raise click.ClickException(advice) from error
            raise


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="whichsense")
def main() -> None:
    """A hover dictionary that shows first the meaning that fits the sentence."""
