"""The kinds of claim that are counted over every roll call: absences and agreement."""

import re
from collections.abc import Sequence

from receipts_core.english.negation import NEVER
from receipts_core.vote_claims.claim import Fields
from receipts_core.vote_claims.parsing.acts import ABSENCE, NEGATED, VOTE, act_in, search, without
from receipts_core.vote_claims.parsing.figures import HEDGE, MANY, SHARE, TIMES, times_in
from receipts_core.vote_claims.parsing.subjects import trimmed

_ALL = r"(?: of)?(?: (?:the|all|his|her|their|u\.s\.|senate|senate's|floor|roll[- ]call|recorded|total))*"
_OF_VOTES = rf"{_ALL} (?:times?|votes?|roll[- ]calls?)\b"

_ABSENT = rf"{ABSENCE}|\babsen(?:ces|tee\w*)|{NEGATED} cast\b"
_ATTENDED = r"\battend(?:ed|s|ance)\b|\bshow(?:ed|s|n)? up\b|\bpresent for\b|\bvoted (?:in|on)(?= \S*\d)"
_THE_MOST = r"\b(?:more|most)\b.* (?:than any|of any|in the senate)|\bthe (?:most|worst)\b|\bmost absent"
_NONE_MISSED = rf"(?:{NEVER}|{NEGATED})(?: once| \w+ly| been)? (?:miss|skip|absent)|\bperfect\b|\bmissed (?:no|zero)\b"
_NUMBER_OF_VOTES = rf"\b{HEDGE}(?:{MANY}|every(?: single)?|all|most)(?=(?: missed)?(?: \w+)??{_OF_VOTES})"
_SOME_VOTES = r"\b(?:key|major|important|critical|crucial) votes|\bvotes (?:on|about|affecting|to) \w.*"

_HOW_OFTEN = rf"\b(?:{SHARE}|{HEDGE}(?:always|every(?: single)?(?= time| vote)|(?:most|all)(?= of the time| the time)))"
# What is left dangling when the figure is cut from "votes only 60% of the time with".
_LEFTOVERS = r"(?: (?:on|in|only|just|a mere|a full|fully))+(?=$| with| against|,)"
_WITH = (
    rf"\b(?:(?:{VOTE}|sid(?:e|es|ed|ing)|agree[sd]?|align(?:s|ed)?|line[sd]? up|st(?:ands|ood|icks|uck)|go(?:es)?|went)"
    r"(?: in (?:lock ?step|line))? (?:(?:along )?with|alongside|the same(?: way)? as|(?:just )?like)|in lock ?step with"
    r"|on the same side as|(?:votes?|record) (?:match(?:es|ed)?|mirror(?:s|ed)?))"
)
_TOGETHER = rf"\b(?:{VOTE} (?:together|alike|the same(?: way)?(?! as| way))|agreed?(?! with)|on the same side(?! as))\b"
_BACKS = r"\b(?:back(?:s|ed)|support(?:s|ed)|follow(?:s|ed))"
_APART = r"\b(?:br(?:oke|oken|eaks?)(?: ranks)? (?:with|from)|buck(?:ed|s)|defie[ds]|(?:disagree[sd]|splits?) with)"
_PARTY_LINE = (
    r"\b(?:(?P<crossed>cross(?:ed|es) (?:party lines|the aisle))|(?P<party>democrat|republican"
    r"|gop)\w* (?:party )?line|party[- ]line)"
)
_A_PARTY = (
    r"^(?:(?:his|her|their|the)(?: own| fellow)? (?:\w+ )?(?:party|caucus)|(?:\w+ ){0,2}(?:democrats|republicans))$"
)


def absences(words: str) -> Fields | None:
    """Parse "missed 40% of votes" or "has perfect attendance". One missed vote on a bill is not of this kind."""
    absent, act = search(_ABSENT, words), act_in(words)
    cue = absent or search(_ATTENDED, words)
    if not cue or (act and act.way != "absent" and len(act.before) < cue.start()):
        return None
    amount, on_one_text = (
        search(rf"\b(?:{SHARE})", words) or search(_NUMBER_OF_VOTES, words),
        search(r"\bvote (?:on|to)\b", words),
    )
    if search(_THE_MOST, words):
        figure = "the most"
    elif search(_NONE_MISSED, words) and (not amount or amount[0] == "one") and not on_one_text:
        figure = "0"
    elif amount:
        figure = amount[0]
    elif search(r"\bvotes\b(?! on| to)|roll[- ]calls|attendance", words):
        figure = ""
    else:
        return None
    some = search(_SOME_VOTES, words)
    way = "absent" if absent or figure in ("0", "the most") else "present"
    return Fields(kind="missed", way=way, figure=figure, subject=some[0] if some else "")


def agreement(words: str, named: Sequence[str]) -> Fields | None:
    """Parse "votes with Smith 90% of the time". `named` is the senators whom the sentence names, in order."""
    share = search(rf"(?P<figure>{_HOW_OFTEN})(?:(?<!always){_OF_VOTES})?", words)
    figure = share["figure"] if share else times_in(words) or ("0" if search(NEVER, words) else "")
    bare = re.sub(_LEFTOVERS, "", without(share or search(TIMES, words), words))
    if named[1:] and search(_TOGETHER, bare):
        return Fields(kind="agreement", group=named[1], figure=figure)
    if (line := search(_PARTY_LINE, bare)) and not act_in(bare) and not search(r" to \w", bare[line.end() :]):
        way = "against" if line["crossed"] else "for"
        return Fields(kind="agreement", way=way, group=line["party"] or "their party", figure=figure)
    of_the_time = share and search(_OF_VOTES, share[0])
    together = search(_WITH, bare) or (search(_BACKS, bare) if of_the_time else None)
    if not (found := together or search(_APART, bare) or search(rf"\b{VOTE} against", bare)):
        return None
    group = trimmed(bare[found.end() :])
    on_one_text = search(r"\b(?:to|against|for|on|in favou?r|and|by)\b", group) and not of_the_time
    if on_one_text or not (together or of_the_time or search(_A_PARTY, group) or "vot" not in found[0].lower()):
        return None
    if group in ("him", "her", "them"):
        # The colleague was named earlier, as in: a rubber stamp for Smith, voting with him 96% of the time.
        group = re.sub(r".*\b(?:for|of|to) ", "", bare[: found.start()]).partition(",")[0]
    group, *some = re.split(r" (?=on )", group, maxsplit=1)
    return Fields(
        kind="agreement", way="for" if together else "against", group=group, figure=figure, subject="".join(some)
    )
