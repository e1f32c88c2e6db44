"""The kinds of claim that are about one subject, from the words that follow the senator's name.

Each function gives None if the claim is not of its kind.
"""

import re

from receipts_core.english.negation import NEVER
from receipts_core.english.number_words import NUMBER
from receipts_core.vote_claims.claim import Fields, Way
from receipts_core.vote_claims.parsing.acts import NEGATED, VOTE, ActPhrase, act_in, search, without
from receipts_core.vote_claims.parsing.figures import HEDGE, MANY, SHARE, TIMES, times_in
from receipts_core.vote_claims.parsing.subjects import subject_of, trimmed

_WHO_DID = r"(?: to(?= \w)| who| that|(?= vot| oppos| back| against| in favou?r| \W?(?:no|nay|yes|yea)\b))"
_ONLY = (
    rf"(?:(?:\bthe|\w's) (?:one and )?(?:only|lone|sole|single|one(?= democrat| republican| senator))"
    rf"|\b(?:one of|among) (?:the )?(?P<figure>{HEDGE}{NUMBER})|\balone(?: among| in)?)"
    rf"(?P<group>(?: [\w.'-]+){{0,7}}?){_WHO_DID}"
)
# Words that may follow "the only one to", reworded so that `act_in` finds them.
_AFTER_ONLY = {
    r"^not (?:to )?vote on\b": "missed the vote on",
    r"^against\b": "voted against",
    r"^(?:back|support|in favou?r of)\b": "voted for",
}
_DECIDING = (
    r"\b(?:deciding|decisive|tie-? ?breaking|pivotal|51st|50th|60th|swing|clinching) (?:\W?(?:yes|no)\W? )?vote\b"
    r"|\b(?:the|one|'s) vote(?= that\b)|\b(?:broke the tie|made the difference|tipped the (?:balance"
    r"|scales)|was decisive)"
)
_OVER_THE_TOP = (
    r"\bvote (?:that )?(?:put|pushed|got|carried) (.+?) (?:over the (?:top|(?:finish )?line)|through|confirmed)"
)
_PRESENT_TENSE = {"sank": "sink", "made": "make", "sent": "send", "gave": "give", "kept": "keep", "saved": "save"}
_PRESENT_TENSE |= {f"{verb}ed": verb for verb in ("pass", "confirm", "kill", "block", "defeat", "overturn", "repeal")}
_FLIPPED = (
    r"\b(?:flip[- ]?flop\w*|flipped|revers(?:ed|al)|switched|changed(?= h| sides| course| vote)|about-face|u-turn"
    r"|(?:voted|had it|tried to have it) both ways|voted (?:both )?(?:for and against|yes and no)|on both sides)"
    r"(?: (?:his|her|their) (?:own )?(?:votes?|position|mind|stance|tune)| (?:him|her)self| course| sides)?"
    r"(?: on| over| about| of)?\b"
)
_SECOND_VOTE = (
    r",? (?:(?:and|but) )?(?P<link>before|then|only to|later|after|and|but)"
    r"(?: (?:later|then|s?he|turn(?:ed)? around and|\w+ (?:days?|weeks?|months?|years?) later))*"
    rf" (?:(?:{VOTE}|was|turned|being) )?(?:against |for |(?:yes|no) on |to \w+(?: \w+)? |(?:oppos|support|back)\w+ )+"
    r"(?:it|him|her|them|one|the same\b.*|(?:his|her|its) (?:confirmation|nomination|passage)"
    r"|final passage|passage)\b.*"
)
_SECOND_VOTE_ALONE = (
    r",? (?P<link>and|but|then|before)(?: then| later| s?he)* (?:vot(?:ed|ing) |switched to )?(?:yes|no"
    r"|against|in favou?r)$"
)
_ALONG_WITH = (
    rf"\b(?:{VOTE},? (?:(?:along )?with|alongside)|sided|joined|stood|teamed up|broke|crossed|lined up) "
    r"(?:[\w.'-]+,? ){1,5}?(?=to (?!vote|oppose|back|support)|against |in fav|for (?!voting))"
)
_NUMBER_OF_TEXTS = (
    rf"^(?:to confirm |confirming )?(?P<figure>{SHARE}|{HEDGE}(?:{NUMBER}|every(?: single)?(?: one)?|all"
    r"|most))(?: of)? "
    r"(?=(?:\S+ ){0,4}(?:nominee|judge|pick|cabinet|bills|resolutions|amendments|measures))"
)
_OTHER_WAY: dict[Way, Way] = {"for": "against", "against": "for"}


def reversal(words: str) -> Fields | None:
    """Parse a claim such as "flip-flopped on X", or "voted for X and then against it"."""
    flipped, act = search(_FLIPPED, words), act_in(words)
    if flipped and not (act and len(act.before) < flipped.start()):
        after = words[flipped.end() :]
        # In "flipped and voted for the bill", the act names the subject.
        stated = act_in(after) if search(r"^\W*(?:and|by|to|vot|s?he)", after) else None
        if not stated or not (first := reversal(after)):
            return Fields(kind="reversed", way="either", subject=subject_of(stated) if stated else trimmed(after))
        return first
    then = search(_SECOND_VOTE, words) or search(_SECOND_VOTE_ALONE, words) or flipped
    if not (then and (act := act_in(words[: then.start()])) and act.way in _OTHER_WAY and not act.role):
        return None
    second = act_in(re.sub(r"^\W*\w+(?: then| later)? (?=for|against|to )", "voted ", then[0]))
    link = then.groupdict().get("link") or ""
    if link in ("and", "but") and not (second and second.way != act.way):
        return None
    # In "voted to advance X, then against it", the subject is X: "to advance" would leave out the vote on passage.
    subject = re.sub(r"^to (?:advance|take up|proceed to) ", "", subject_of(act))
    return Fields(kind="reversed", way=_OTHER_WAY[act.way] if link == "after" else act.way, subject=subject)


def deciding_vote(words: str) -> Fields | None:
    if decided := search(_OVER_THE_TOP, words):
        return Fields(kind="deciding", way="for", subject=trimmed(decided[1]))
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
    """Parse "was the only Democrat to vote for X". `people` is how many senators the sentence names together."""
    # In "voted against the only bill that would help", "only" is part of the subject.
    if not (found := search(_ONLY, words)) or search(rf"\b{VOTE} (?:for|against|to) [^,;:]*$", words[: found.start()]):
        return None
    rest = words[found.end() :].strip()
    for pattern, spelt_out in _AFTER_ONLY.items():
        rest = re.sub(pattern, spelt_out, rest)
    act = act_in(re.sub(_ALONG_WITH, "voted ", rest)) or act_in(f"voted to {rest}")
    if not act or act.role:
        return None
    group = re.sub(r" (?:with the \w+|\w+ enough|willing|in)$", "", found["group"]).strip()
    figure = found["figure"] or (str(people) if people > 1 else "")
    return Fields(kind="only", way=act.way, subject=subject_of(act), group=group, figure=figure)


def vote_or_sponsorship(words: str) -> Fields | None:
    """Parse "voted for X" or "cosponsored X", with any "not", "never" or "five times"."""
    times, bare = times_in(words), without(search(TIMES, words), words)
    if not (act := act_in(re.sub(_ALONG_WITH, "voted ", bare))):
        return None
    subject, never = (
        subject_of(act),
        search(NEVER, act.before) or search(rf"{NEGATED} (?:once|cast a single)", act.before),
    )
    negated = never or search(rf"{NEGATED}(?: \w+)?\s*$|\bnot (?:an?|the) $", act.before)
    if act.role:
        return _sponsored(act, subject, negated=bool(negated))
    if act.way not in _OTHER_WAY:
        return Fields(kind="voted", way=act.way, subject=subject)
    if never or (negated and search(r"^(?:a single|any) ", subject)):
        return Fields(kind="never", way=act.way, subject=subject)
    if negated:
        return Fields(kind="voted", way="not_for" if act.way == "for" else "not_against", subject=subject)
    if many := search(_NUMBER_OF_TEXTS, subject):
        return Fields(kind="times", way=act.way, subject=subject[many.end() :], figure=many["figure"])
    return Fields(kind="times" if times else "voted", way=act.way, subject=subject, figure=times)


def _sponsored(act: ActPhrase, subject: str, *, negated: bool) -> Fields:
    fields = Fields(kind="sponsored", way="not_for" if negated else "for", role=act.role or "sponsor", subject=subject)
    many = search(rf"^({HEDGE}(?:{MANY})|no|a single|any)(?: of)? (?:bills?|pieces of legislation)$", subject)
    if not many:
        return fields
    none = many[1].lower() in ("no", "a single", "any")
    return fields.model_copy(update={"subject": "", "way": "for", "figure": "0" if none else many[1]})
