"""The scoreboard's file, and what the scoreboard does apart from HTTP.

Its results are the bodies of the replies.
"""

import json
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

from levelgen.server.rates import Limit, RateCounter
from levelgen.server.refusal import Refusal, too_many
from levelgen.server.scoreboard import credentials, limits
from levelgen.server.scoreboard.names import is_banned, name_key
from levelgen.server.scoreboard.scoring import Round, Scoring, load_scoring
from levelgen.support.errors import LevelgenError
from levelgen.support.sqlite import connect_for_server
from levelgen.support.toml_files import refuse_newer

FORMAT = 1
APPLICATION_ID = int.from_bytes(b"LGsb")
SCHEMA = Path(__file__).with_name("schema.sql")


class Database:
    """One connection, which threads take in turn."""

    def __init__(self, path: Path) -> None:
        self._turn = threading.Lock()
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            if not path.exists():
                path.touch(0o600)  # it holds the hashes of recovery codes
            self._connection = connect_for_server(path, _prepare)
        except (sqlite3.Error, OSError) as error:
            cause = getattr(error, "strerror", None) or error
            raise LevelgenError(
                f"{path}: cannot be used as the scoreboard: {cause}. "
                "Restore a backup, or choose another file."
            ) from error
        self._connection.row_factory = sqlite3.Row

    @contextmanager
    def transaction(self, *, writes: bool = False) -> Iterator[sqlite3.Connection]:
        """When the block ends, all its changes are on disk; if it fails, none is."""
        with self._turn, self._connection:
            self._connection.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
            yield self._connection

    def close(self) -> None:
        with self._turn:
            self._connection.close()


def _prepare(connection: sqlite3.Connection, path: Path) -> None:
    [(application,)] = connection.execute("PRAGMA application_id")
    [(found_format,)] = connection.execute("PRAGMA user_version")
    [(tables,)] = connection.execute("SELECT count(*) FROM sqlite_master")
    if application == APPLICATION_ID:
        refuse_newer(path, found_format, FORMAT)
    elif tables or application:
        raise LevelgenError(f"{path}: is a database of another kind. Choose another file.")
    else:
        connection.executescript(
            f"BEGIN; {SCHEMA.read_text(encoding='utf-8')}"
            f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT}; COMMIT;"
        )
    connection.execute("PRAGMA journal_mode = WAL")
    # The game forgets a round once it is answered, so an answer must outlive a power cut.
    connection.execute("PRAGMA synchronous = FULL")


TOP_SIZE = 10
# Enough for today and yesterday in ten languages.
LATEST_DAILIES = 20
Reply = dict[str, Any]

_RANK = """
    SELECT 1 + coalesce(sum(profiles), 0) FROM shifts CROSS JOIN bands
    WHERE bands.shift = shifts.shift
      AND band > (:points >> shifts.shift) AND band <= ((:points >> shifts.shift) | 63)
"""
_DAILIES = """
    SELECT id, difficulty, won, rows, milliseconds, points FROM rounds
    WHERE profile = ? AND id GLOB 'daily-*' ORDER BY number DESC LIMIT ?
"""


class Scoreboard:
    def __init__(
        self,
        path: Path,
        scoring: Scoring | None = None,
        clock: Callable[[], float] = time.time,
        out: Path | None = None,
    ) -> None:
        """New names are held against the banned words of the packs in `out`."""
        self._out = out
        self.scoring = scoring or load_scoring()
        self._clock = clock
        self._database = Database(path)
        self._rounds = RateCounter(limits.ROUNDS)

    def close(self) -> None:
        self._database.close()

    def create(self, name: str, client: str, secret: str | None = None) -> Reply:
        """Sent again with the same secret, it gives the same token and code."""
        key = name_key(name)
        token, code = credentials.first_token_and_code(secret or credentials.new_token(), key)
        is_rude = self._out is not None and is_banned(name, self._out)
        with self._database.transaction(writes=True) as db:
            if made := _made_earlier(db, name, token):
                return {"token": token, "profile": self._totals(db, made), "code": code}
            if is_rude:
                raise Refusal(400, "bad_name", "name must not hold a banned word.", rule="banned")
            self._attempt(db, limits.NEW_PROFILES, client)
        hashed = credentials.code_hash(code)  # slow, so other requests go on meanwhile
        with self._database.transaction(writes=True) as db:
            if made := _made_earlier(db, name, token):
                return {"token": token, "profile": self._totals(db, made), "code": code}
            db.execute(
                "INSERT INTO profiles (name, name_key, code_hash) VALUES (?, ?, ?)",
                (name, key, hashed),
            )
            return {**self._sign_in(db, name, token), "code": code}

    def recover(self, name: str, code: str, client: str) -> Reply:
        # Counted as failed until shown right, so that guesses sent at once cannot pass the limit.
        with self._database.transaction(writes=True) as db:
            attempts = [
                self._attempt(db, limits.CLIENT_RECOVERIES, client),
                self._attempt(db, limits.NAME_RECOVERIES, name_key(name)),
            ]
            profile = _named(db, name)
        if profile is None or not credentials.code_matches(code, profile["code_hash"]):
            raise Refusal(403, "wrong_code", "No profile has this name and this code.")
        with self._database.transaction(writes=True) as db:
            db.execute("DELETE FROM attempts WHERE id IN (?, ?)", attempts)
            return self._sign_in(db, name, credentials.new_token())

    def record(self, token: str, played: Round) -> Reply:
        """Counts the round, unless the profile already has one with its id."""
        with self._database.transaction(writes=True) as db:
            profile = _holder(db, token)
            self._rounds.spend(profile["id"], self._clock())
            earlier = db.execute(
                "SELECT points FROM rounds WHERE profile = ? AND id = ?", (profile["id"], played.id)
            ).fetchone()
            points = earlier["points"] if earlier else self._count(db, profile, played)
            totals = self._totals(db, _holder(db, token))
            return {"points": points, "repeat": earlier is not None, "profile": totals}

    def profile(self, token: str) -> Reply:
        with self._database.transaction() as db:
            profile = _holder(db, token)
            rows = db.execute(_DAILIES, (profile["id"], LATEST_DAILIES))
            dailies = [{**row, "won": bool(row["won"])} for row in rows]
            return {"profile": self._totals(db, profile), "dailies": dailies}

    def top(self) -> Reply:
        """Equal points share a rank, and the older profile is listed first."""
        with self._database.transaction() as db:
            rows = db.execute(
                "SELECT name, points FROM profiles ORDER BY points DESC, id LIMIT ?", (TOP_SIZE,)
            ).fetchall()
        points = [row["points"] for row in rows]
        return {"top": [{"rank": points.index(row["points"]) + 1, **row} for row in rows]}

    def _count(self, db: sqlite3.Connection, profile: sqlite3.Row, played: Round) -> int:
        points = self.scoring.points(played, profile["streak"])
        wins = self._wins_by_rows(profile)
        if played.won:
            wins[played.rows - 1] += 1
        values = asdict(played) | {
            "profile": profile["id"],
            "number": profile["played"] + 1,
            "points": points,
            "streak": profile["streak"] + 1 if played.won else 0,
            "wins": json.dumps(wins),
        }
        db.execute(
            "INSERT INTO rounds VALUES "
            "(:profile, :id, :number, :difficulty, :won, :rows, :milliseconds, :points)",
            values,
        )
        db.execute(
            "UPDATE profiles SET points = points + :points, played = :number, streak = :streak, "
            "best_streak = max(best_streak, :streak), wins_by_rows = :wins WHERE id = :profile",
            values,
        )
        return points

    def _wins_by_rows(self, profile: sqlite3.Row) -> list[int]:
        wins: list[int] = json.loads(profile["wins_by_rows"])
        return wins + [0] * (self.scoring.rows - len(wins))

    def _totals(self, db: sqlite3.Connection, profile: sqlite3.Row) -> Reply:
        [(rank,)] = db.execute(_RANK, {"points": profile["points"]})
        return {
            "name": profile["name"],
            "rank": rank,
            "points": profile["points"],
            "played": profile["played"],
            "streak": profile["streak"],
            "bestStreak": profile["best_streak"],
            "winsByRows": self._wins_by_rows(profile),
        }

    def _sign_in(self, db: sqlite3.Connection, name: str, token: str) -> Reply:
        profile = _named(db, name)
        if profile is None:
            raise _unknown_token()  # its keeper removed it just now
        db.execute(
            "INSERT INTO tokens (token_hash, profile) VALUES (?, ?)",
            (credentials.token_hash(token), profile["id"]),
        )
        db.execute(
            "DELETE FROM tokens WHERE id IN "
            "(SELECT id FROM tokens WHERE profile = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
            (profile["id"], limits.MAX_DEVICES),
        )
        return {"token": token, "profile": self._totals(db, profile)}

    def _attempt(self, db: sqlite3.Connection, limit: Limit, who: str) -> int | None:
        """Uses up one attempt, or refuses. Returns its id, by which it can be given back."""
        now = self._clock()
        db.execute("DELETE FROM attempts WHERE expires <= ?", (now,))
        [(count, first_expiry)] = db.execute(
            "SELECT count(*), min(expires) FROM attempts WHERE what = ? AND who = ?",
            (limit.what, who),
        )
        if count >= limit.most:
            raise too_many(limit.what, first_expiry - now)
        return db.execute(
            "INSERT INTO attempts (what, who, expires) VALUES (?, ?, ?)",
            (limit.what, who, now + limit.seconds),
        ).lastrowid


def _named(db: sqlite3.Connection, name: str) -> sqlite3.Row | None:
    found = db.execute("SELECT * FROM profiles WHERE name_key = ?", (name_key(name),))
    profile: sqlite3.Row | None = found.fetchone()
    return profile


def _made_earlier(db: sqlite3.Connection, name: str, token: str) -> sqlite3.Row | None:
    """The profile that this same request made before, if any. Refuses somebody else's name."""
    profile, holder = _named(db, name), _with_token(db, token)
    if profile and not holder:
        raise Refusal(409, "name_taken", "This name is taken.")
    return holder


def _with_token(db: sqlite3.Connection, token: str) -> sqlite3.Row | None:
    profile: sqlite3.Row | None = db.execute(
        "SELECT profiles.* FROM tokens JOIN profiles ON profiles.id = profile WHERE token_hash = ?",
        (credentials.token_hash(token),),
    ).fetchone()
    return profile


def _holder(db: sqlite3.Connection, token: str) -> sqlite3.Row:
    profile = _with_token(db, token)
    if profile is None:
        raise _unknown_token()
    return profile


def _unknown_token() -> Refusal:
    message = "Send a profile's token in the header `Authorization: Bearer TOKEN`."
    return Refusal(401, "unknown_token", message, {"WWW-Authenticate": "Bearer"})
