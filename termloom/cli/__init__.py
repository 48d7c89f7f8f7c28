"""The `termloom` command. Each module in `commands` holds one subcommand, named `command`."""

import gc
import importlib
import io
import os
import pkgutil
import sys
from pathlib import Path

import click

from termloom import __version__
from termloom.cli import commands
from termloom.errors import TermloomError


class Commands(click.Group):
    """Loads a subcommand when it is asked for, and turns errors that a user can mend into messages."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name.rstrip("_") for module in pkgutil.iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        for module in pkgutil.iter_modules(commands.__path__):
            if module.name.rstrip("_") == cmd_name:  # `import` lives in import_.py
                return importlib.import_module(f"{commands.__name__}.{module.name}").command
        return None

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except TermloomError as error:
            raise click.ClickException(str(error)) from error
        except BrokenPipeError:
            raise
        except OSError as error:
            where = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(f"{where}{error.strerror or error}") from error


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="termloom")
@click.option("--workspace", type=click.Path(file_okay=False, path_type=Path), help="The data folder.")
@click.pass_context
def termloom(context: click.Context, workspace: Path | None) -> None:
    """Find, review and export the terms in your documents."""
    context.obj = workspace


def main() -> None:
    # Our matrices are small, so BLAS threads cost more CPU than they save time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Vocabularies are many small objects and no cycles, which the collector would search again and again.
    gc.set_threshold(50_000)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="\n")
    termloom(prog_name="termloom")
