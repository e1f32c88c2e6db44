from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from receipts_core.config.settings import Settings
from receipts_core.disk.files import decode, read_bytes, replacing
from receipts_core.errors import InputError, StorageError


@given(
    st.text(st.characters(exclude_categories=["Cs", "Cc", "Cf"]), min_size=1),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_unicode_text_is_read_as_it_was_saved(text, encoding):
    assert decode(text.encode(encoding), "notes.txt") == text


def test_so_is_a_windows_file():
    assert decode("“Inés”; 5 €".encode("cp1252"), "notes.txt") == "“Inés”; 5 €"


@given(st.integers(0, 3), st.integers(0x80, 0xFF), st.sampled_from(["utf-8", "utf-8-sig"]))
def test_a_stray_byte_spoils_nothing_else(place, stray, encoding):
    words = ["Luján ", "said ", "“€5” ", "twice."]
    before, after = "".join(words[:place]), "".join(words[place:])
    text = decode(before.encode(encoding) + bytes([stray]) + after.encode(), "notes.txt")
    assert (text[: len(before)], text[len(before) + 1 :]) == (before, after)


def test_utf16_that_was_cut_short_is_named():
    with pytest.raises(InputError, match=r"notes\.txt is cut short"):
        decode("Luján".encode("utf-16")[:-1], "notes.txt")


def test_a_file_that_is_missing_or_too_large_is_named(tmp_path):
    (tmp_path / "big.txt").write_bytes(b"x" * 11)
    with pytest.raises(InputError, match=r"big\.txt is larger than the limit"):
        read_bytes(tmp_path / "big.txt", 10)
    with pytest.raises(InputError, match=r"Cannot read .*gone\.txt"):
        read_bytes(tmp_path / "gone.txt", 10)


def test_a_failed_write_leaves_the_old_file_and_no_litter(tmp_path):
    path = tmp_path / "out.txt"
    path.write_text("old")

    def write_half():
        with replacing(path) as scratch:
            scratch.write_text("ne")
            raise OSError(28, "No space left on device")

    with pytest.raises(StorageError, match="No space left"):
        write_half()
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("out.txt", "old")]


def test_settings_keep_what_a_later_release_wrote_and_refuse_a_later_format(home, workspace):
    home.prepare().settings.write_text('{"format": 1, "colour": "teal"}')
    workspace.change_settings(network_forbidden=True)
    assert (Settings.load(home).colour, Settings.load(home).network_forbidden) == ("teal", True)
    home.settings.write_text('{"format": 2}')
    with pytest.raises(StorageError, match="newer Receipts"):
        Settings.load(home)


@given(st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]), st.sampled_from(["\n", "\r\n"]), st.booleans())
def test_settings_read_the_same_however_an_editor_saved_them(home, encoding, ending, forbidden):
    chosen = Settings(reviewer="Inés", network_forbidden=forbidden)
    home.prepare().settings.write_bytes(chosen.model_dump_json(indent=2).replace("\n", ending).encode(encoding))
    assert Settings.load(home) == chosen


@given(st.integers(0, 60), st.integers(0, 9), st.binary(max_size=6))
def test_damaged_settings_are_read_or_named_and_never_replaced(home, place, cut, noise):
    whole = b'{"format": 1, "network_forbidden": true, "model_seconds": 30}'
    home.prepare().settings.write_bytes(damaged := whole[:place] + noise + whole[place + cut :])
    with suppress(StorageError, InputError):
        assert Settings.load(home).model_seconds > 0
    assert home.settings.read_bytes() == damaged
