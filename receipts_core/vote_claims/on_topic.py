"""One senator's votes on a topic, in the vote guide's plain words. Nothing is judged, so no reader is asked."""

from typing import NamedTuple

from receipts_core.english.words import content_stems
from receipts_core.matching.candidates import Candidate
from receipts_core.matching.library import Library
from receipts_core.matching.proposals import Interpretation
from receipts_core.matching.retrieval import Search
from receipts_core.record.guide.entry import Entry
from receipts_core.record.senate import wire
from receipts_core.record.senate.acts import Vote, rollcall_context, support, vote_of
from receipts_core.text.phrases import capitalized
from receipts_core.vote_claims import tuning
from receipts_core.vote_claims.claim import Period


class TopicVote(NamedTuple):
    vote: Vote
    name: str
    entry: Entry | None

    @property
    def meaning(self) -> str:
        """What the senator's side of the vote was for."""
        side, entry = support(self.vote), self.entry
        if not (entry and side):
            words = wire.voted(self.vote, f"a text on {entry.topic}" if entry else self.name)
            return capitalized(words)
        if entry.kind == "provision":
            return f"{'For' if side > 0 else 'Against'} a larger bill with a provision {entry.yea}"
        return f"For {entry.yea if side > 0 else entry.nay}"

    @property
    def act(self) -> str:
        words = wire.voted_in_full(self.vote, self.name)
        return capitalized(words) + (". The Nay looks like a procedural switch" if self.vote.switch else "")

    def cells(self) -> dict[str, str]:
        vote = self.vote
        return {
            "Date": vote.date.isoformat(),
            "Position": vote.position or "",
            "In the vote guide's words": self.meaning,
            "The vote": self.act,
            "Roll call": vote.id,
            "Link": vote.url or "",
        }


async def votes_on_topic(library: Library, bioguide: str, topic: str, period: Period) -> list[TopicVote]:
    """The votes held while the senator was in office, newest first."""
    goal = Interpretation(wording=topic, goal=topic, subject=topic, named=topic)
    closest = await Search(library, goal).votes(tuning.TOPIC_TEXTS, keep_alike=True)
    texts = _with_every_word(library, topic)
    # The closest texts are still wanted where the guide has other words for the topic, or no entry yet.
    texts += [
        each
        for group in closest.groups
        for each in group
        if not texts or (each.entry is None and not each.is_provision)
    ]
    roster = library.record.roster
    votes = [
        TopicVote(vote_of(rollcall_context(rollcall, roster), bioguide, text.item.sponsor), text.name, text.entry)
        for text in texts
        for rollcall in text.item.rollcalls
        if bioguide in rollcall.positions and rollcall.date in period
    ]
    return sorted(votes, key=lambda each: (each.vote.date, int(each.vote.id.rpartition("-")[2])), reverse=True)


def _with_every_word(library: Library, topic: str) -> list[Candidate]:
    """Every guide entry that has all the topic's words. A search by meaning would stop at the closest few."""
    wanted, guide = content_stems(topic), library.guide
    if not (guide and wanted):
        return []
    entries = [
        entry
        for entry in guide.entries
        if wanted <= content_stems(" ".join((entry.topic, entry.yea, *entry.names, *entry.keywords)))
    ]
    return [each for entry in entries for each in library.candidates(guide.item_of[entry.id]) if each.entry == entry]
