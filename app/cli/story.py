"""`receipts rate`, `attach` and `request`: an editor's work on a saved check."""

from pathlib import Path

import click

from app.cli.output import json_option, say, say_json
from receipts_core.review.editor.rating import NOT_RATED
from receipts_core.review.editor.saved_additions import rating_history
from receipts_core.workspace.saved import editing
from receipts_core.workspace.workspace import Workspace

editor_option = click.option("--editor", metavar="NAME", help="Your name. The default is the name that you last used.")


@click.command()
@click.argument("run_id")
@click.argument("rating", required=False)
@editor_option
@click.option("--headline", help="The story's headline.")
@click.option("--summary", help="The paragraphs that open the story.")
@click.option("--evidence", multiple=True, metavar="ID", help="An item or outside evidence to tell. Repeat, in order.")
@json_option
@click.pass_obj
def rate(
    workspace: Workspace,
    run_id: str,
    rating: str | None,
    editor: str | None,
    headline: str | None,
    summary: str | None,
    evidence: tuple[str, ...],
    as_json: bool,
) -> None:
    """Give a result your rating, or list its ratings.

    A promise is Kept, Broken, Compromise, In the works, Stalled or Not yet rated. Broken needs a signed review with its
    counterargument. A claim is True, Mostly true, Half true, Mostly false or False; the last two need a sign-off.
    What you leave out stays as it was.
    """
    run_id = workspace.runs.trace(run_id).opening.run_id
    history = rating_history(workspace.database, run_id)
    if rating or evidence or headline is not None or summary is not None:
        last = history[-1] if history else None
        given = editing.rate(
            workspace,
            run_id,
            editor or workspace.settings.reviewer,
            rating or (last.value if last else NOT_RATED),
            headline=last.headline if last and headline is None else headline or "",
            summary=last.summary if last and summary is None else summary or "",
            evidence=evidence or editing.chosen_refs(workspace, run_id),
        )
        history.append(given)
    if as_json:
        say_json({"run_id": run_id, "ratings": [each.model_dump(mode="json") for each in history]})
        return
    lines = [f"{each.value}. {each.byline}. {each.headline}".strip() for each in reversed(history)]
    say("\n".join(lines) or f"{NOT_RATED}.")


@click.command()
@click.argument("run_id")
@click.argument("source")
@click.option("--link", default="", metavar="URL", help="Its address. The page is not fetched.")
@click.option("--quote", default="", metavar="TEXT", help="Its words.")
@click.option("--file", type=click.Path(path_type=Path), metavar="FILE", help="A file to keep, of up to 20 MB.")
@click.option("--reply", is_flag=True, help="It is the reply from the senator's office.")
@editor_option
@json_option
@click.pass_obj
def attach(
    workspace: Workspace,
    run_id: str,
    source: str,
    link: str,
    quote: str,
    file: Path | None,
    reply: bool,
    editor: str | None,
    as_json: bool,
) -> None:
    """Keep outside evidence with a result. SOURCE says who published or said it.

    It is cited in exports, and never changes the computed verdict.
    """
    name = editor or workspace.settings.reviewer
    kept = editing.attach(workspace, run_id.strip(), name, source, url=link, quote=quote, file=file, is_reply=reply)
    if as_json:
        say_json(kept.model_dump(mode="json"))
    else:
        say(f"Kept as {kept.ref}. SHA-256 of {kept.fingerprinted}: {kept.fingerprint}")


@click.command()
@click.argument("run_id")
@click.pass_obj
def request(workspace: Workspace, run_id: str) -> None:
    """Draft a request for comment on a promise check, which lists the votes."""
    from receipts_core.workspace.saved.promise_reviews import request_for_comment

    say(request_for_comment(workspace, run_id.strip()).rstrip())
