CREATE TABLE profiles (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    name_key TEXT NOT NULL UNIQUE,
    code_hash BLOB NOT NULL,
    points INTEGER NOT NULL DEFAULT 0 CHECK (points >= 0),
    played INTEGER NOT NULL DEFAULT 0,
    streak INTEGER NOT NULL DEFAULT 0,
    best_streak INTEGER NOT NULL DEFAULT 0,
    wins_by_rows TEXT NOT NULL DEFAULT '[]' -- JSON: wins in one row, in two, ...
);
CREATE INDEX profiles_by_points ON profiles (points DESC, id);

CREATE TABLE tokens (
    id INTEGER PRIMARY KEY,
    token_hash BLOB NOT NULL UNIQUE,
    profile INTEGER NOT NULL
);
CREATE INDEX tokens_by_profile ON tokens (profile);

CREATE TABLE rounds (
    profile INTEGER NOT NULL,
    id TEXT NOT NULL,
    number INTEGER NOT NULL, -- the profile's first round is 1
    difficulty TEXT NOT NULL,
    won INTEGER NOT NULL,
    rows INTEGER NOT NULL,
    milliseconds INTEGER NOT NULL,
    points INTEGER NOT NULL,
    PRIMARY KEY (profile, id)
) WITHOUT ROWID;

CREATE TABLE attempts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    what TEXT NOT NULL,
    who TEXT NOT NULL,
    expires REAL NOT NULL
);
CREATE INDEX attempts_by_who ON attempts (what, who, expires);
CREATE INDEX attempts_by_expiry ON attempts (expires);

-- Counting the profiles ahead of one would take longer the more there are. Instead `bands` counts
-- the profiles with each value of points >> shift, and a rank sums at most 63 bands for each shift.
CREATE VIEW shifts (shift) AS VALUES (0), (6), (12), (18), (24), (30), (36);
CREATE TABLE bands (
    shift INTEGER NOT NULL,
    band INTEGER NOT NULL,
    profiles INTEGER NOT NULL,
    PRIMARY KEY (shift, band)
) WITHOUT ROWID;

-- Triggers, so that the file stays sound when its keeper edits it by hand.
CREATE TRIGGER profile_added AFTER INSERT ON profiles BEGIN
    INSERT INTO bands SELECT shift, new.points >> shift, 1 FROM shifts WHERE true
    ON CONFLICT (shift, band) DO UPDATE SET profiles = profiles + 1;
END;
CREATE TRIGGER points_changed AFTER UPDATE OF points ON profiles BEGIN
    INSERT INTO bands SELECT shift, points >> shift, change
    FROM shifts, (SELECT old.points AS points, -1 AS change UNION ALL SELECT new.points, 1)
    WHERE old.points >> shift != new.points >> shift
    ON CONFLICT (shift, band) DO UPDATE SET profiles = profiles + excluded.profiles;
END;
CREATE TRIGGER profile_removed AFTER DELETE ON profiles BEGIN
    UPDATE bands SET profiles = profiles - 1
    WHERE (shift, band) IN (SELECT shift, old.points >> shift FROM shifts);
    DELETE FROM tokens WHERE profile = old.id;
    DELETE FROM rounds WHERE profile = old.id;
END;
