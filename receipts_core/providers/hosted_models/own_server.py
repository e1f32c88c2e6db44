"""Detecting two silent failures of a local model server: a truncated prompt, and a reply spent on thinking."""

import re

from receipts_core.errors import ServiceError
from receipts_core.providers import tuning

# Tokenizers split text at these places before they look anything up, so each piece is at least one token.
_PIECE = re.compile(r"[^\w\r\n]?[^\W\d]+|\d{1,3}| ?[^\w\s]+")
# Some templates put the opening tag in the prompt, so that the reply has only the closing one.
_THINKING = re.compile(r"\s*<think>.*?(?:</think>|\Z)|(?![\s`]*(?:json\s*)?\{).*?</think>", re.DOTALL)


def without_thinking(reply: str) -> str:
    return reply[thought.end() :] if (thought := _THINKING.match(reply)) else reply


def was_cut(sent: str, tokens_read: int | None) -> bool:
    """Whether the server seems to have truncated the prompt, judging by the number of tokens that it read."""
    if tokens_read is None or tokens_read < tuning.FEWEST_TOKENS_AFTER_A_CUT:
        return False
    too_few = tokens_read < tuning.TOKENS_PER_PIECE * len(_PIECE.findall(sent))
    return too_few or any(tokens_read - size in tuning.AT_THE_LIMIT for size in tuning.CONTEXT_SIZES)


def check_reply(model: str, sent: str, tokens_read: int | None, reply: str, *, thought: bool, finished: bool) -> None:
    """Raise if the prompt was cut or the reply was all thinking. `thought`: thinking came in a separate field."""
    if was_cut(sent, tokens_read):
        raise ServiceError(
            f"The model server cut the text to {tokens_read:,} tokens, so {model} did not read all of it; "
            "give the model a larger context (in Ollama, OLLAMA_CONTEXT_LENGTH)."
        )
    answer = without_thinking(reply)
    if (thought or answer != reply) and not (finished and answer.strip()):
        raise ServiceError(f"{model} spent its reply on thinking; turn its thinking off, or choose another model.")
