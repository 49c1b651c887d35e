import click

from golfbed._cli import console
from golfbed._cli.parameters import optional_exercise
from golfbed._exercise.workspace import Workspace
from golfbed._reports.text import Span, line

# A browser keeps drafts for one address, so the port must be the same from day to day.
_PORT = 8018


@click.command()
@optional_exercise
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=_PORT,
    metavar="N",
    help=f"Default: {_PORT}. With 0, any free one.",
)
@click.option("--no-browser", is_flag=True, help="Print the page's address, but do not open it.")
def serve(exercise: str | None, port: int, no_browser: bool) -> int:
    """Golf in a local page that judges as you type. EXERCISE may be a path."""
    from golfbed._web.server import run_server
    from golfbed._web.site import Site

    def announce(address: str) -> None:
        remark = "Whoever has this address can run code here. Ctrl-C stops the server."
        console.show([line(Span(address, "bold")), line(Span(remark, "dim"))])

    run_server(Site(Workspace.nearest().root, exercise), port, announce, browse=not no_browser)
    return 0
