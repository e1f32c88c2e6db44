"""Currencies and units of measure, as prose writes them."""

CURRENCY_SIGNS = {
    "$": "USD", "US$": "USD", "A$": "AUD", "C$": "CAD", "HK$": "HKD", "NZ$": "NZD", "S$": "SGD", "R$": "BRL",
    "€": "EUR", "£": "GBP", "¥": "JPY", "₹": "INR", "Rs": "INR", "RMB": "CNY",
}  # fmt: skip
CURRENCIES = frozenset(CURRENCY_SIGNS.values()) | {"CHF", "SEK", "NOK", "DKK", "KRW", "MXN", "ZAR"}
# How a unit is written, the unit that it is kept in, and how many of those it makes.
UNITS: list[tuple[str, str, str]] = [
    (r"percentage[\s-]+points?|pp|ppts?", "points", "1"),
    (r"basis[\s-]+points?|bps?", "points", "0.01"),
    (r"%|per\s?cent|pct", "percent", "1"),
    (r"canadian\s+dollars?", "CAD", "1"),
    (r"australian\s+dollars?", "AUD", "1"),
    (r"(?:u\.?s\.?\s+)?dollars?", "USD", "1"),
    (r"cents?", "USD", "0.01"),
    (r"euros?|€", "EUR", "1"),
    (r"pounds?(?:\s+sterling)?", "GBP", "1"),
    (r"yen", "JPY", "1"),
    (r"yuan", "CNY", "1"),
    (r"rupees?", "INR", "1"),
    *((code, code, "1") for code in sorted(CURRENCIES)),
    (r"km/h|kph", "km/h", "1"),
    (r"mph|miles\s+(?:per|an)\s+hour", "mph", "1"),
    (r"(?:square|sq\.?)[\s-]*(?:kilomet(?:re|er)s?|km)|km[2²]", "km2", "1"),
    (r"(?:square|sq\.?)[\s-]*(?:met(?:re|er)s?|m)|m[2²]", "m2", "1"),
    (r"(?:square|sq\.?)[\s-]*(?:feet|foot|ft)", "ft2", "1"),
    (r"kilomet(?:re|er)s?|km", "m", "1000"),
    (r"met(?:re|er)s?|m", "m", "1"),
    (r"centimet(?:re|er)s?|cm", "m", "0.01"),
    (r"miles?|mi", "miles", "1"),
    (r"feet|foot|ft", "feet", "1"),
    (r"kilograms?|kilos?|kg", "kg", "1"),
    (r"grams?|g", "kg", "0.001"),
    (r"milligrams?|mg", "kg", "0.000001"),
    (r"(?:metric\s+)?ton(?:ne)?s?", "kg", "1000"),
    (r"lbs?", "lb", "1"),
    *((rf"{p}{s}|{name}watts?{hours}", f"w{s[1:]}", str(10**power))
      for s, hours in (("wh", r"[\s-]hours?"), ("w", ""))
      for p, name, power in (("k", "kilo", 3), ("m", "mega", 6), ("g", "giga", 9), ("t", "tera", 12))),
    *((rf"{unit}s?", unit, "1") for unit in ("second", "minute", "hour", "day", "week", "month", "year", "acre")),
    (r"decades?", "year", "10"),
    (r"°\s?c|degrees\s+celsius", "celsius", "1"),
    (r"°\s?f|degrees\s+fahrenheit", "fahrenheit", "1"),
]  # fmt: skip
