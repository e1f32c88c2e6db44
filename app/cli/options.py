"""Options that mean the same on several commands."""

import click

offline_option = click.option("--offline", is_flag=True, help="Use the built-in reader even if a model is set up.")
again_option = click.option("--again", is_flag=True, help="Ask the model afresh, and not the replay cache.")
