"""A model puts the frozen result into words, a sentence at a time."""

import re
from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import dataclass

from receipts_core.promise.judgement import Sentence
from receipts_core.promise.readers.dossier import shown, unnamed
from receipts_core.promise.result import PromiseResult
from receipts_core.providers.language_model import LanguageModel

_CITATION = re.compile(r"\s*\[([^\[\]]*)\]")


@dataclass(frozen=True)
class ModelNarrator:
    model: LanguageModel

    @property
    def name(self) -> str:
        return self.model.name

    async def narrate(self, result: PromiseResult) -> AsyncGenerator[Sentence, None]:
        data = {
            "goal": result.goal,
            "headline": unnamed(result.headline, result),
            "evidence": [shown(card) for card in result.evidence],
        }
        async with aclosing(self.model.lines("promise_explanation", data)) as lines:
            async for line in lines:
                cited = re.findall(r"[^\s,;]+", " ".join(_CITATION.findall(line)))
                yield Sentence(text=_CITATION.sub("", line).lstrip("-*• "), item_ids=tuple(dict.fromkeys(cited)))
