"""The schema of the user's database, as named steps. A released step is never edited: add another."""

import json
from contextlib import suppress

from sqlite_utils import Database, Migrations

from receipts_core.store.compression import compress_run

migrations = Migrations("receipts")


@migrations()
def runs_and_steps(db: Database) -> None:
    # Down to `awaits_review`, `runs` repeats what is in the run's steps, so that lists need not read them.
    db.execute(
        """CREATE TABLE runs (
            number INTEGER PRIMARY KEY,
            id TEXT NOT NULL UNIQUE,
            desk TEXT NOT NULL,
            kind TEXT NOT NULL,
            parent_id TEXT REFERENCES runs (id) ON DELETE CASCADE,
            original_id TEXT NOT NULL,
            latest_id TEXT NOT NULL,
            started_at TEXT NOT NULL,
            question TEXT NOT NULL,
            subject TEXT NOT NULL,
            reader TEXT NOT NULL,
            sample INTEGER NOT NULL,
            state TEXT NOT NULL,
            outcome TEXT NOT NULL DEFAULT '',
            headline TEXT NOT NULL DEFAULT '',
            awaits_review INTEGER NOT NULL DEFAULT 0,
            origin TEXT NOT NULL DEFAULT 'here',
            note TEXT NOT NULL DEFAULT '',
            deleted INTEGER NOT NULL DEFAULT 0,
            owner TEXT
        )"""
    )
    db.execute("CREATE INDEX runs_by_start ON runs (deleted, started_at) WHERE parent_id IS NULL")
    db.execute("CREATE INDEX runs_by_parent ON runs (parent_id) WHERE parent_id IS NOT NULL")
    db.execute("CREATE INDEX runs_by_original ON runs (original_id)")
    db.execute("CREATE INDEX runs_going ON runs (owner) WHERE owner IS NOT NULL")
    # One row for each original run, under its `number`.
    db.execute("CREATE VIRTUAL TABLE run_words USING fts5 (words, tokenize = 'unicode61 remove_diacritics 2')")
    db.execute(
        """CREATE TABLE steps (
            run_id TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
            number INTEGER NOT NULL,
            at TEXT NOT NULL,
            event TEXT NOT NULL,
            hash TEXT NOT NULL,
            PRIMARY KEY (run_id, number)
        )"""
    )


@migrations()
def missing_senators(db: Database) -> None:
    db.execute("CREATE TABLE missing_senators (name TEXT NOT NULL, asked_at TEXT NOT NULL)")


@migrations()
def claim_labels(db: Database) -> None:
    db.execute(
        """CREATE TABLE claim_labels (
            run_id TEXT NOT NULL REFERENCES runs (id) ON DELETE CASCADE,
            ref TEXT NOT NULL,
            supported INTEGER NOT NULL,
            PRIMARY KEY (run_id, ref)
        )"""
    )


@migrations()
def known_signers(db: Database) -> None:
    db.execute("CREATE TABLE known_signers (name TEXT NOT NULL, key TEXT NOT NULL, PRIMARY KEY (name, key))")


@migrations()
def sources_once(db: Database) -> None:
    db.execute("CREATE TABLE sources (fingerprint TEXT PRIMARY KEY, text BLOB NOT NULL)")
    db.execute(
        """CREATE TABLE finished_runs (
            run_id TEXT PRIMARY KEY REFERENCES runs (id) ON DELETE CASCADE,
            verdict TEXT,
            sources TEXT NOT NULL,
            steps BLOB NOT NULL
        )"""
    )
    finished = db.execute("SELECT id FROM runs WHERE owner IS NULL AND state NOT IN ('cancelled', 'interrupted')")
    for (run_id,) in finished.fetchall():
        # One damaged run must not lock the user out of the rest, so it stays as it is.
        with suppress(json.JSONDecodeError):
            compress_run(db, run_id)


@migrations()
def trackers(db: Database) -> None:
    # Ids are random and names need not be unique, so that a colleague's copy or a backup merges by adding rows.
    db.execute(
        """CREATE TABLE trackers (
            id TEXT PRIMARY KEY,
            name TEXT NOT NULL,
            description TEXT NOT NULL DEFAULT '',
            is_batch INTEGER NOT NULL,
            made_at TEXT NOT NULL
        )"""
    )
    db.execute(
        """CREATE TABLE tracker_rows (
            id TEXT NOT NULL,
            tracker_id TEXT NOT NULL REFERENCES trackers (id) ON DELETE CASCADE,
            position INTEGER NOT NULL,
            senator TEXT NOT NULL,
            text TEXT NOT NULL,
            date TEXT NOT NULL,
            said_at TEXT NOT NULL,
            place TEXT NOT NULL,
            own_id TEXT NOT NULL,
            fault TEXT NOT NULL,
            run_id TEXT REFERENCES runs (id) ON DELETE SET NULL,
            checked_at TEXT NOT NULL DEFAULT '',
            record_id TEXT NOT NULL DEFAULT '',
            checked_through TEXT NOT NULL DEFAULT '',
            news TEXT NOT NULL DEFAULT '',
            rival TEXT NOT NULL DEFAULT '',
            removed INTEGER NOT NULL DEFAULT 0,
            PRIMARY KEY (tracker_id, id)
        )"""
    )
    db.execute("CREATE INDEX tracker_rows_in_order ON tracker_rows (tracker_id, position)")
    db.execute("CREATE INDEX tracker_rows_by_run ON tracker_rows (run_id)")
    # Revisions and ratings that lost a clash in a merge. They are kept, but are never current however recent they are.
    db.execute("CREATE TABLE passed_over (run_id TEXT PRIMARY KEY REFERENCES runs (id) ON DELETE CASCADE)")
