"""The schema of the user's database, as named steps. A released step is never edited: add another."""

from sqlite_utils import Database, Migrations

migrations = Migrations("receipts")


@migrations()
def runs_and_steps(db: Database) -> None:
    # Everything in `runs` but `owner` repeats what is in the run's steps, so that lists need not read them.
    db.execute(
        """CREATE TABLE runs (
            id TEXT PRIMARY KEY,
            desk TEXT NOT NULL,
            kind TEXT NOT NULL,
            parent_id TEXT REFERENCES runs (id) ON DELETE CASCADE,
            started_at TEXT NOT NULL,
            question TEXT NOT NULL,
            subject TEXT NOT NULL,
            sample INTEGER NOT NULL,
            state TEXT NOT NULL,
            outcome TEXT NOT NULL DEFAULT '',
            headline TEXT NOT NULL DEFAULT '',
            awaits_review INTEGER NOT NULL DEFAULT 0,
            owner TEXT
        )"""
    )
    db.execute("CREATE INDEX runs_by_start ON runs (started_at)")
    db.execute("CREATE INDEX runs_by_parent ON runs (parent_id)")
    db.execute("CREATE INDEX runs_going ON runs (owner) WHERE owner IS NOT NULL")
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
