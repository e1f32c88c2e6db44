"""An amount found in a sentence, and when one amount supports or contradicts another."""

from dataclasses import dataclass, replace
from decimal import Decimal

from receipts_core.english.number_words import Bound
from receipts_core.english.sentences import Span
from receipts_core.english.units import CURRENCY_SIGNS

# A claim may round to its last digit, by at most this share: $1.2bn for $1,234m, but not $1bn for $1.4bn.
_ROUNDING = Decimal("0.05")
# How far "about" and "nearly" may stretch, as a share of the figure.
_APPROXIMATION = Decimal("0.1")


@dataclass(frozen=True)
class Quantity:
    span: Span
    value: Decimal
    step: Decimal
    """What one more in the last written digit is worth: 100 million for "$1.2bn"."""
    unit: str = ""
    """A currency's code, a unit, "place" for an ordinal, or nothing for a count."""
    scale: int = 1
    bound: Bound = "exactly"
    ends_range: bool = False
    """It is the low or the high end of a range, as each figure of "10-12%" is."""

    def scaled(self, scale: int) -> "Quantity":
        return replace(self, value=self.value * scale, step=self.step * scale, scale=scale)

    def follows_from(self, stated: "Quantity") -> bool:
        """Whether a source that gives `stated` supports this figure. The caller must see that the units match."""
        mine, theirs = self.value, stated.value
        if self.bound in ("more", "at_least"):
            reached = self.bound == "at_least" or stated.bound == "more"
            return stated.bound in ("exactly", "about", "more", "at_least") and (
                theirs > mine or (theirs == mine and reached)
            )
        if self.bound in ("less", "at_most"):
            reached = self.bound == "at_most" or stated.bound in ("less", "nearly")
            return stated.bound not in ("more", "at_least") and (theirs < mine or (theirs == mine and reached))
        if self.bound == "up_to":
            return mine == theirs and stated.bound in ("exactly", "up_to", "at_most")
        if self.bound == "nearly":
            return (mine == theirs and stated.bound in ("nearly", "about")) or (
                stated.bound == "exactly" and 0 < mine - theirs <= self._leeway
            )
        if self.bound == "about":
            return stated.bound not in ("up_to", "at_most", "less") and abs(mine - theirs) <= self._leeway
        return stated.bound in ("exactly", "about", "more", "at_least") and self._is_rounded_from(theirs)

    def excludes(self, stated: "Quantity") -> bool:
        """Whether the two cannot both be true, even allowing for rounding and estimates."""
        (low, high), (stated_low, stated_high) = self._range, stated._range
        if self.ends_range or stated.ends_range:
            return False
        return not self.follows_from(stated) and (high <= stated_low or stated_high <= low)

    def _is_rounded_from(self, exact: Decimal) -> bool:
        gap = abs(self.value - exact)
        return not gap or (gap <= self.step / 2 and gap <= abs(self.value) * _ROUNDING)

    @property
    def _leeway(self) -> Decimal:
        """How far off an estimate may be. "About 400" allows more than "about 403" does."""
        last_digit = Decimal(10) ** int(self.value.normalize().as_tuple().exponent)
        return min(last_digit, abs(self.value) * _APPROXIMATION)

    @property
    def _range(self) -> tuple[Decimal, Decimal]:
        """The lowest and the highest true value that these words could describe."""
        margin = self.step / 2 if self.bound == "exactly" else max(self.step, 2 * self._leeway)
        low = Decimal("-Infinity") if self.bound in ("less", "at_most", "up_to") else self.value - margin
        high = Decimal("Infinity") if self.bound in ("more", "at_least") else self.value + margin
        return (self.value if self.bound in ("more", "at_least") else low), (self.value if low.is_infinite() else high)


def as_text(quantity: Quantity) -> str:
    """As a newspaper would print it: "$1,234.5 million", "12.5%"."""
    scale = {10**3: " thousand", 10**6: " million", 10**9: " billion", 10**12: " trillion"}.get(quantity.scale, "")
    value = quantity.value / quantity.scale if scale else quantity.value
    digits = f"{abs(value):,.{2 if abs(value) >= 1 else 4}f}".rstrip("0").rstrip(".")
    sign = next((sign for sign, code in CURRENCY_SIGNS.items() if code == quantity.unit), "")
    unit = {"percent": "%", "points": " percentage points", "": ""}.get(quantity.unit, f" {quantity.unit}")
    return f"{'-' * (value < 0)}{sign}{digits}{scale}{'' if sign else unit}"
