"""When a run was made, by the user's own clock."""

from datetime import date, datetime


def when(at: str) -> str:
    moment = datetime.fromisoformat(at).astimezone()
    if moment.date() == date.today():
        return f"Today {moment:%H:%M}"
    return f"{moment:%b} {moment.day}, " + (f"{moment:%H:%M}" if moment.year == date.today().year else f"{moment.year}")
