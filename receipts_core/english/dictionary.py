"""Whether a word is ordinary English, and what kind of word it is. LemmInflect's dictionary has about 40,000."""

from functools import lru_cache


@lru_cache(maxsize=65_536)
def base_forms(word: str) -> dict[str, tuple[str, ...]]:
    """By part of speech: {"NOUN": ("meeting",), "VERB": ("meet",)}. Empty for a word that is only a name."""
    # It takes a fifth of a second to load, which only a check of a claim should pay.
    from lemminflect import getAllLemmas

    forms: dict[str, tuple[str, ...]] = getAllLemmas(word.lower())
    return forms


def could_be_a_name(word: str) -> bool:
    """Whether a word that opens a sentence may owe its capital to being a name: "Marsh" may, "Cheaper" may not."""
    forms = base_forms(word)
    is_uninflected = not word.endswith("ing") and word.lower() in (*forms.get("NOUN", ()), *forms.get("ADJ", ()))
    return (is_uninflected and "ADV" not in forms) if forms else not word.endswith(("ly", "ing", "ed"))
