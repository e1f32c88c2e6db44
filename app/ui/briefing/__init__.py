"""The briefing desk: a report or one claim, beside its sources."""
