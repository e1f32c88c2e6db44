"""Questions about a saved run, kept with that run."""

from pydantic import ValidationError

from receipts_core.follow_up.pipeline import KIND, follow_up
from receipts_core.follow_up.result import FollowUp
from receipts_core.trace.tracer import Events
from receipts_core.workspace.readers.hosted_models import model_for
from receipts_core.workspace.saved.verification import trace_to_show
from receipts_core.workspace.workspace import Workspace


def conversation(workspace: Workspace, run_id: str) -> list[FollowUp]:
    """The questions already asked of a run, oldest first."""
    turns = []
    for saved in workspace.runs.children(run_id, KIND):
        trace = trace_to_show(workspace, saved.opening.run_id)
        try:
            turns += [FollowUp.model_validate(trace.ending.result)] if trace.ending else []
        except ValidationError:
            # An imported file can hold anything, and one unreadable turn should not hide the result above it.
            continue
    return turns


def ask(workspace: Workspace, run_id: str, question: str, *, offline: bool = False) -> Events:
    parent, question = workspace.runs.trace(run_id), workspace.keys.hide(question)
    if parent.opening.kind == KIND and parent.opening.parent_id:
        parent = workspace.runs.trace(parent.opening.parent_id)
    model = model_for(workspace, "explain", offline=offline)
    # Leaving this question out of the history makes a double submit an identical request, which the cache answers.
    asked = " ".join(question.split())
    earlier = [t for t in conversation(workspace, parent.opening.run_id) if t.sentences and t.question != asked]
    return workspace.runs.keep(follow_up(parent, question, model, earlier))
