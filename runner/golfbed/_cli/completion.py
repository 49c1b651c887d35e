import click
from click.shell_completion import get_completion_class

from golfbed._cli import console


@click.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def completion(ctx: click.Context, shell: str) -> int:
    """Print the script that completes commands, exercises and solutions in SHELL."""
    completer = get_completion_class(shell)
    assert completer
    console.write(completer(ctx.find_root().command, {}, "golfbed", "_GOLFBED_COMPLETE").source())
    return 0
