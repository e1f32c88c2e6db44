"""Each kind of claim, from the words that follow the senator's name. Each function gives None if it is not its kind."""

import re
from collections.abc import Sequence

from receipts_core.vote_claims.claim import Fields, Way
from receipts_core.vote_claims.parsing.acts import ABSENCE, NEGATED, NEVER, VOTE, Act, act_in, search, without
from receipts_core.vote_claims.parsing.figures import HEDGE, NUMBER, SHARE
from receipts_core.vote_claims.parsing.subjects import subject_of, trimmed

_MANY = rf"{NUMBER}(?:\+| or more)?|dozens|hundreds"
TIMES = (
    rf"(?:\bnot once,? (?:not twice,? )?but |\bon )?\b(?P<figure>{HEDGE}(?:{_MANY}|multiple|several|numerous))(?: of)?"
    r"(?: (?:separate|different|straight|consecutive))? (?:times?|occasions)\b(?: in a row| over)?"
    rf"|(?:\bnot once,? but )?\b(?P<word>{HEDGE}(?:twice|thrice|(?<!not )(?<!never )(?<!n't )once(?! again)|repeatedly"
    r"|again and again|over and over|time and (?:time )?again|time after time))\b"
    rf"|(?<=cast )(?P<cast>{HEDGE}{NUMBER})(?= (?:separate )?(?:no |yes )?votes\b)"
)
_AMOUNT = rf"\b(?:{SHARE}|{HEDGE}(?:always|every(?: single)?(?= time| vote)|(?:most|all)(?= of the time| the time)))"
_OF_VOTES = (
    r"(?: of)?(?: (?:the|all|his|her|their|senate|senate's|floor|roll[- ]call|recorded))* (?:times?"
    r"|votes?|roll[- ]calls?)\b"
)
_WITH = (
    rf"\b(?:(?:{VOTE}|sid(?:e|es|ed|ing)|agree[sd]?|align(?:s|ed)?|line[sd]? up|st(?:ands|ood|icks|uck)|go(?:es)?|went)"
    r"(?: in (?:lock ?step|line))? (?:(?:along )?with|alongside|the same(?: way)? as|(?:just )?like)|in lock ?step with"
    r"|(?:votes?|record) (?:match(?:es|ed)?|mirror(?:s|ed)?))"
)
_APART = (
    r"\b(?:br(?:oke|oken|eaks?)(?: ranks)? (?:with|from)|buck(?:ed|s)|defie[ds]|cross(?:ed|es)"
    r"|(?:disagree[sd]|splits?) with)"
)
_BACKS = r"\b(?:back(?:s|ed)|support(?:s|ed)|follow(?:s|ed))"
_A_PARTY = (
    r"^(?:(?:his|her|their|the)(?: own| fellow)? (?:\w+ )?(?:party|caucus)|(?:\w+ ){0,2}(?:democrats|republicans))$"
)
_WHO_DID = r"(?: to(?= \w)| who| that|(?= vot| oppos| back| against| in favou?r| \W?(?:no|nay|yes|yea)\b))"
_ONLY = (
    rf"(?:(?:\bthe|\w's) (?:one and )?(?:only|lone|sole|single|one(?= democrat| republican| senator))"
    rf"|\b(?:one of|among) (?:the )?(?P<figure>{HEDGE}{NUMBER})|\balone(?: among| in)?)"
    rf"(?P<group>(?: [\w.'-]+){{0,7}}?){_WHO_DID}"
)
# What may follow "the only one to", as `act_in` knows it.
_AFTER_ONLY = {
    r"^not (?:to )?vote on\b": "missed the vote on",
    r"^(?:oppose|reject|against)\b": "voted against",
    r"^(?:back|support|in favou?r of)\b": "voted for",
}
_DECIDING = (
    r"\b(?:deciding|decisive|tie-? ?breaking|pivotal|51st|50th|60th|swing|clinching) (?:\W?(?:yes|no)\W? )?vote\b"
    r"|\b(?:the|one|'s) vote(?= that\b)|\b(?:broke the tie|made the difference|tipped the (?:balance"
    r"|scales)|was decisive)"
)
_PRESENT_TENSE = {"sank": "sink", "made": "make", "sent": "send", "gave": "give", "kept": "keep", "saved": "save"}
_PRESENT_TENSE |= {f"{verb}ed": verb for verb in ("pass", "confirm", "kill", "block", "defeat", "overturn", "repeal")}
_FLIPPED = (
    r"\b(?:flip[- ]?flop\w*|flipped|revers(?:ed|al)|switched|changed(?= h| sides| course| vote)|about-face|u-turn"
    r"|(?:voted|had it|tried to have it) both ways|voted (?:both )?(?:for and against|yes and no)|on both sides)"
    r"(?: (?:his|her|their) (?:own )?(?:votes?|position|mind|stance|tune)| (?:him|her)self| course| sides)?"
    r"(?: on| over| about| of)?\b"
)
_THEN = (
    r",? (?:(?:and|but) )?(?P<link>before|then|only to|later|after|and|but)"
    r"(?: (?:later|then|s?he|turn(?:ed)? around and|\w+ (?:days?|weeks?|months?|years?) later))*"
    rf" (?:(?:{VOTE}|was|turned|being) )?(?:against |for |(?:yes|no) on |to \w+(?: \w+)? |(?:oppos|support|back)\w+ )+"
    r"(?:it|him|her|them|one|the same\b.*|(?:his|her|its) (?:confirmation|nomination|passage)"
    r"|final passage|passage)\b.*"
)
_OTHER_WAY: dict[Way, Way] = {"for": "against", "against": "for"}


def times_in(words: str) -> str:
    found = search(TIMES, words)
    return found["figure"] or found["word"] or found["cast"] if found else ""


def reversal(words: str) -> Fields | None:
    flipped, act = search(_FLIPPED, words), act_in(words)
    if flipped and not (act and len(act.before) < flipped.start()):
        after = words[flipped.end() :]
        # In "flipped and voted for the bill", the act names the subject.
        told = act_in(after) if search(r"^\W*(?:and|by|to|vot|s?he)", after) else None
        if not told or not (first := reversal(after)):
            return Fields(kind="reversed", way="either", subject=subject_of(told) if told else trimmed(after))
        return first
    then = search(_THEN, words) or flipped
    if not (then and (act := act_in(words[: then.start()])) and act.way in _OTHER_WAY and not act.role):
        return None
    second = act_in(re.sub(r"^\W*\w+(?: then| later)? (?=for|against|to )", "voted ", then[0]))
    link = then.groupdict().get("link") or ""
    if link in ("and", "but") and not (second and second.way != act.way):
        return None
    # Taking a bill up and then voting it down is a turn only if every vote on it is looked at.
    subject = re.sub(r"^to (?:advance|take up|proceed to) ", "", subject_of(act))
    return Fields(kind="reversed", way=_OTHER_WAY[act.way] if link == "after" else act.way, subject=subject)


def deciding_vote(words: str) -> Fields | None:
    if not (found := search(_DECIDING, words)):
        return None
    after = re.sub(r"^(?:that|which) ", "", words[found.end() :].strip(" ,"))
    if neutral := search(r"^(?:on|in|behind)\b|^$", after):
        return Fields(kind="deciding", way="either", subject=trimmed(after[neutral.end() :]))
    verb, _, rest = after.partition(" ")
    act = act_in(f"vote {after}") if verb in ("to", "for", "against", "in") else None
    if act:
        return Fields(kind="deciding", way=act.way, subject=subject_of(act))
    return Fields(kind="deciding", way="for", subject=trimmed(f"to {_PRESENT_TENSE.get(verb, verb)} {rest}"))


def only_one(words: str, people: int) -> Fields | None:
    """`people` is how many senators the sentence names together."""
    if not (found := search(_ONLY, words)):
        return None
    rest = words[found.end() :].strip()
    for pattern, spelt_out in _AFTER_ONLY.items():
        rest = re.sub(pattern, spelt_out, rest)
    act = act_in(rest) or act_in(f"voted to {rest}")
    if not act or act.role:
        return None
    group = re.sub(r" (?:with the \w+|\w+ enough|willing|in)$", "", found["group"]).strip()
    figure = found["figure"] or (str(people) if people > 1 else "")
    return Fields(kind="only", way=act.way, subject=subject_of(act), group=group, figure=figure)


def absences(words: str) -> Fields | None:
    absent = search(rf"{ABSENCE}|\babsen(?:ces|tee\w*)", words)
    cue = absent or search(
        r"\battend(?:ed|s|ance)\b|\bshow(?:ed|s|n)? up\b|\bpresent for\b|\bvoted (?:in|on)(?= \S*\d)", words
    )
    act = act_in(words)
    if not cue or (act and act.way != "absent" and len(act.before) < cue.start()):
        return None
    if search(r"\b(?:more|most)\b.* (?:than any|of any|in the senate)|\bthe (?:most|worst)\b|\bmost absent", words):
        return Fields(kind="missed", way="absent", figure="the most")
    amount = search(rf"\b(?:{SHARE})", words) or search(
        rf"\b{HEDGE}(?:{_MANY}|every(?: single)?|all|most)(?=(?: missed)?{_OF_VOTES}(?! (?:on|to)\b))", words
    )
    denied = search(
        rf"(?:{NEVER}|{NEGATED})(?: once| \w+ly| been)? (?:miss|skip|absent)|\bperfect\b|\bmissed no\b", words
    )
    if denied and (not amount or amount[0] == "one") and not search(r"\bvote (?:on|to)\b", words):
        return Fields(kind="missed", way="absent", figure="0")
    if not amount and (
        not search(r"\bvotes\b|roll[- ]calls|attendance", words) or (act and search(r"\bvotes? (?:on|to)\b", words))
    ):
        return None
    return Fields(kind="missed", way="absent" if absent else "present", figure=amount[0] if amount else "")


def agreement(words: str, named: Sequence[str]) -> Fields | None:
    share = search(rf"(?P<figure>{_AMOUNT})(?:{_OF_VOTES})?", words)
    figure = share["figure"] if share else times_in(words) or ("0" if search(NEVER, words) else "")
    bare = without(share or search(TIMES, words), words)
    bare = re.sub(r"(?: (?:on|in|only|just|a mere|a full|fully))+(?=$| with| against|,)", "", bare)
    if len(named) > 1 and search(
        rf"\b(?:{VOTE} (?:together|alike|the same(?: way)?(?! as| way))|agreed?(?! with))\b", bare
    ):
        return Fields(kind="agreement", group=named[1], figure=figure)
    crossed = search(r"\bcross(?:ed|es) (?:party lines|the aisle)", bare)
    if (
        line := crossed or search(r"\b(?:(democrat|republican|gop)\w* (?:party )?line|party[- ]line)", bare)
    ) and not act_in(bare):
        group = (not crossed and line[1]) or "their party"
        return Fields(kind="agreement", way="against" if crossed else "for", group=group, figure=figure)
    of_the_time = share and search(_OF_VOTES, share[0])
    together = search(_WITH, bare) or (search(_BACKS, bare) if of_the_time else None)
    if not (found := together or search(_APART, bare) or search(rf"\b{VOTE} against", bare)):
        return None
    group = trimmed(bare[found.end() :])
    on_one_text = search(r"\b(?:to|against|for|on|in favou?r|and|by)\b", group) and not of_the_time
    if on_one_text or not (together or of_the_time or search(_A_PARTY, group) or "vot" not in found[0].lower()):
        return None
    return Fields(kind="agreement", way="for" if together else "against", group=group, figure=figure)


def plain(words: str) -> Fields | None:
    """A vote or a sponsorship, which may be denied or counted."""
    times, company = times_in(words), r"(?:[\w.'-]+,? ){1,5}?"
    bare = without(search(TIMES, words), words)
    bare = re.sub(rf"\b({VOTE}),? (?:(?:along )?with|alongside) {company}(?=to |against |for |in fav)", r"\1 ", bare)
    bare = re.sub(
        rf"\b(?:sided|joined|stood|teamed up|broke|crossed|lined up) {company}(?=to (?!vote|oppose|back"
        r"|support)|against )",
        "voted ",
        bare,
    )
    if not (act := act_in(re.sub(r"\bto (back|support)\b", r"and \1ed", bare) if "vot" not in bare else bare)):
        return None
    subject, never = subject_of(act), search(NEVER, act.before) or search(r"\bn't once|\bnot cast a single", act.before)
    negated = never or search(rf"{NEGATED}(?: \w+)?\s*$|\bnot (?:an?|the) $", act.before)
    if act.role:
        return _sponsored(act, subject, negated=bool(negated))
    if act.way not in _OTHER_WAY:
        return Fields(kind="voted", way=act.way, subject=subject)
    if never or (negated and search(r"^(?:a single|any) ", subject)):
        return Fields(kind="never", way=act.way, subject=subject)
    if negated:
        return Fields(kind="voted", way="not_for" if act.way == "for" else "not_against", subject=subject)
    many = search(
        rf"^(?:to confirm |confirming )?(?P<figure>{SHARE}|{HEDGE}(?:{NUMBER}|every(?: single)?(?: one)?|all"
        r"|most))(?: of)? "
        r"(?=(?:\S+ ){0,4}(?:nominee|judge|pick|cabinet|(?:separate |different )?(?:bills|resolutions"
        r"|amendments|measures)))",
        subject,
    )
    if many:
        return Fields(kind="times", way=act.way, subject=subject[many.end() :], figure=many["figure"])
    return Fields(kind="times" if times else "voted", way=act.way, subject=subject, figure=times)


def _sponsored(act: Act, subject: str, *, negated: bool) -> Fields:
    fields = Fields(kind="sponsored", way="not_for" if negated else "for", role=act.role or "sponsor", subject=subject)
    many = search(rf"^({HEDGE}(?:{_MANY})|no|a single|any)(?: of)? (?:bills?|pieces of legislation)$", subject)
    if not many:
        return fields
    none = many[1].lower() in ("no", "a single", "any")
    return fields.model_copy(update={"subject": "", "way": "for", "figure": "0" if none else many[1]})
