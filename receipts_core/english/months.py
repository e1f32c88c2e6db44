"""The names of the months. Those of `strftime` and `calendar` follow the user's locale, and so may not be English."""

MONTHS = (
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
)  # fmt: skip
SHORT_MONTHS = (*(name[:3] for name in MONTHS if name != "May"), "Sept")
MONTH = rf"(?:{'|'.join(MONTHS)}|(?:{'|'.join(SHORT_MONTHS)})\b\.?)"
"""A pattern for a month's name, in full or shortened."""

_NUMBERS = {name[:3].lower(): number for number, name in enumerate(MONTHS, start=1)}


def month_number(name: str) -> int:
    """9 for "September", "Sept." or "sep". Raises ValueError if no month begins with the same three letters."""
    if number := _NUMBERS.get(name[:3].lower()):
        return number
    raise ValueError(f"not a month: {name}")


def newspaper_month(number: int) -> str:
    """The month as American newspapers print it in a date: "Jan.", "March", "Sept."."""
    name = MONTHS[number - 1]
    return name if len(name) <= 5 else "Sept." if name == "September" else f"{name[:3]}."
