"""The states by postal code."""

_NAMES = """AL Alabama, AK Alaska, AZ Arizona, AR Arkansas, CA California, CO Colorado, CT Connecticut, DE Delaware,
FL Florida, GA Georgia, HI Hawaii, ID Idaho, IL Illinois, IN Indiana, IA Iowa, KS Kansas, KY Kentucky, LA Louisiana,
ME Maine, MD Maryland, MA Massachusetts, MI Michigan, MN Minnesota, MS Mississippi, MO Missouri, MT Montana,
NE Nebraska, NV Nevada, NH New Hampshire, NJ New Jersey, NM New Mexico, NY New York, NC North Carolina,
ND North Dakota, OH Ohio, OK Oklahoma, OR Oregon, PA Pennsylvania, RI Rhode Island, SC South Carolina,
SD South Dakota, TN Tennessee, TX Texas, UT Utah, VT Vermont, VA Virginia, WA Washington, WV West Virginia,
WI Wisconsin, WY Wyoming"""

STATES = {entry.strip()[:2]: entry.strip()[3:] for entry in _NAMES.split(",")}

# As newspapers write them, "R-Ky." or "D-Calif.", where that is more than the postal code with full stops.
_PRESS = """AL Ala, AZ Ariz, AR Ark, CA Calif, CO Colo, CT Conn, DE Del, FL Fla, IL Ill, IN Ind, KS Kan, MA Mass,
MI Mich, MN Minn, MS Miss, MT Mont, NE Neb, NV Nev, OK Okla, OR Ore, TN Tenn, WA Wash, WV W Va, WI Wis, WY Wyo"""

PRESS_NAMES = {entry.strip()[:2]: entry.strip()[3:] for entry in _PRESS.split(",")}


def state_name(state: str) -> str:
    return STATES.get(state, state)
