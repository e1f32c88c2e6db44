from concurrent.futures import ThreadPoolExecutor

import pytest

from receipts_core.config.settings import Settings
from receipts_core.errors import RateLimitError, StorageError
from receipts_core.providers.spend import Spend

MINUTE = 60


def charge(home, minute, **limits):
    """Each charge is a new process's first: nothing but the home folder is carried over."""
    Spend(home, Settings(**limits), lambda: 1e9 + minute * MINUTE).charge()


def test_by_default_fifteen_in_fifteen_minutes_and_sixty_in_a_day(home):
    for quarter in range(4):
        for _ in range(15):
            charge(home, 15 * quarter)
        if quarter < 3:
            with pytest.raises(RateLimitError, match=r"Nothing is broken.*15 paid checks in 15 minutes.*in 5 minutes"):
                charge(home, 15 * quarter + 10)
    with pytest.raises(RateLimitError, match=r"60 paid checks in a day. Try again in 23 hours"):
        charge(home, 60)
    charge(home, 24 * 60)


def test_windows_that_charge_at_once_never_pass_the_limit(home):
    def allowed(_):
        try:
            charge(home, 0)
        except RateLimitError:
            return False
        return True

    with ThreadPoolExecutor(8) as windows:
        assert sum(windows.map(allowed, range(24))) == 15


def test_a_limit_of_zero_allows_nothing(home):
    with pytest.raises(RateLimitError, match="is zero"):
        charge(home, 0, paid_checks_per_day=0)


def test_a_clock_that_was_far_ahead_locks_nobody_out(home):
    charge(home, 1_000_000, paid_checks_per_day=1)
    charge(home, 0, paid_checks_per_day=1)
    with pytest.raises(RateLimitError):
        charge(home, 1, paid_checks_per_day=1)


@pytest.mark.parametrize("content", ["", "[1", '{"format": 2}'])
def test_an_unreadable_count_is_never_taken_for_none(home, content):
    (home.prepare().folder / "spend.json").write_text(content)
    with pytest.raises(StorageError, match="delete it"):
        charge(home, 0)
