"""Days and times in a few characters, by the user's own clock."""

from datetime import date, datetime


def short_date(day: date) -> str:
    return f"{day:%b} {day.day}, {day.year}"


def day_of(at: str) -> date:
    return datetime.fromisoformat(at).astimezone().date()


def when(at: str) -> str:
    moment = datetime.fromisoformat(at).astimezone()
    if moment.date() == date.today():
        return f"Today {moment:%H:%M}"
    return f"{moment:%b} {moment.day}, {moment:%H:%M}" if moment.year == date.today().year else short_date(moment)
