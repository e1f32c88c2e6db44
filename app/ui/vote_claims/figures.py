"""The card that draws a claim's figure, with a button for the roll calls behind each number."""

from collections.abc import Callable
from functools import partial

from app.ui.theme.tokens import TIGHT
from app.ui.vote_claims.charts import Chart, Moment, Seats, Standings, VoteLine
from app.ui.widgets.buttons import Button
from app.ui.widgets.layout import Flow, column
from app.ui.widgets.surfaces import Card
from app.ui.widgets.text import Text
from receipts_core.record.senate import wire
from receipts_core.vote_claims import wording
from receipts_core.vote_claims.parsing.figures import parse_figure
from receipts_core.vote_claims.result import Total, VoteClaimResult
from receipts_core.vote_claims.rules.acts import every_act


def figures_card(result: VoteClaimResult, show: Callable[[Total], object]) -> Card | None:
    totals = [total for total in result.totals if total.rollcalls]
    drawn = _standings(result) or _seats(result) or _timeline(result)
    if not (drawn or totals):
        return None
    buttons = Flow(
        *(Button(f"{total.label}: {len(total.rollcalls):,}", partial(show, total), icon="table") for total in totals)
    )
    if not drawn:
        return Card(buttons)
    title, key, chart = drawn
    chart.chosen.connect(lambda rollcall: show(Total(label="This vote", rollcalls=(rollcall,))))
    return Card(column(Text(title, "heading"), Text(key, "small"), gap=TIGHT), chart, buttons)


Drawn = tuple[str, str, Chart]
"""A title, the key to the chart, and the chart."""


def _standings(result: VoteClaimResult) -> Drawn | None:
    own = next((each for each in result.standings if each.senator == result.senator), None)
    if own is None:
        return None
    figure, name = parse_figure(result.understood.figure), wire.later_mention(own.senator)
    claimed = figure.value if figure and figure.unit == "percent" and result.finding != "cannot_tell" else None
    key = f"Each dot is a senator, counted the same way. {wording.members_of(own.senator.party)} are filled."
    return f"{name} among all senators", key, Standings(result.standings, own, name, claimed)


def _seats(result: VoteClaimResult) -> Drawn | None:
    if not (result.margin and result.senator):
        return None
    chart = Seats(result.margin, result.rollcalls[0].position, wire.later_mention(result.senator))
    return "The margin", "Each dot is a vote. Yeas are filled.", chart


def _timeline(result: VoteClaimResult) -> Drawn | None:
    acts = every_act(each for each in result.texts if each.match.counts)
    moments = {
        act.vote.id: Moment(
            act.vote.id, act.vote.date, act.side, not act.caveats, f"{act.text.name}: {wording.vote_line(act.vote)}"
        )
        for act in acts
    }
    if result.claim_kind not in ("times", "never", "reversed") or len(moments) < 2:
        return None
    key = "Each dot is a roll call. Those on procedure, on non-binding text or on a larger bill are hollow."
    return "The votes over time", key, VoteLine(list(moments.values()))
