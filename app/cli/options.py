"""Options that mean the same on several commands."""

import click

offline_option = click.option(
    "--offline", is_flag=True, help="Read on this computer, even if a key or a model server is set."
)
again_option = click.option("--again", is_flag=True, help="Ask the model afresh, without reusing its saved replies.")
