-- "FLAG": tells this database from another program's.
PRAGMA application_id = 0x464C4147;

CREATE TABLE players (
    -- Shown beside a name that others have too, so never reused.
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    secret_hash BLOB NOT NULL UNIQUE,
    name TEXT NOT NULL,
    folded_name TEXT NOT NULL,
    created INTEGER NOT NULL DEFAULT (unixepoch())
) STRICT;
CREATE INDEX players_by_name ON players (folded_name);

CREATE VIEW labels AS
SELECT id, name, iif(
    EXISTS (SELECT 1 FROM players AS other WHERE other.folded_name = players.folded_name AND other.id <> players.id),
    CAST(id AS TEXT),
    ''
) AS tag
FROM players;

-- Every version that the server has ever offered of a built-in level, a --levels file or a world.
CREATE TABLE courses (
    name TEXT NOT NULL,
    version TEXT NOT NULL,
    -- A JSON list of level files.
    texts TEXT NOT NULL,
    UNIQUE (name, version)
) STRICT;
CREATE INDEX courses_by_version ON courses (version);

-- Levels that players have published.
CREATE TABLE levels (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    version TEXT NOT NULL,
    name TEXT NOT NULL,
    columns INTEGER NOT NULL,
    time_ms INTEGER NOT NULL,
    -- Of `route`, as in `runs`.
    fingerprint TEXT,
    created INTEGER NOT NULL DEFAULT (unixepoch()),
    route TEXT NOT NULL,
    text TEXT NOT NULL
) STRICT;
CREATE INDEX levels_by_player ON levels (player);
CREATE INDEX levels_by_version ON levels (version);

-- A board belongs to what affects play, whatever names it goes by.
CREATE TABLE boards (
    id INTEGER PRIMARY KEY,
    version TEXT NOT NULL,
    rules INTEGER NOT NULL,
    UNIQUE (version, rules)
) STRICT;

CREATE TRIGGER board_goes_with_its_level AFTER DELETE ON levels BEGIN
    DELETE FROM boards WHERE version = old.version
        AND NOT EXISTS (SELECT 1 FROM levels WHERE version = old.version)
        AND NOT EXISTS (SELECT 1 FROM courses WHERE version = old.version);
END;

CREATE TABLE runs (
    -- In order of arrival, which breaks ties.
    number INTEGER PRIMARY KEY,
    -- A hash of player, board and keys, so that a run can be sent any number of times.
    id TEXT NOT NULL UNIQUE,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    -- NULL for a run that is kept unranked.
    board INTEGER REFERENCES boards ON DELETE CASCADE,
    -- The board's name in addresses.
    course TEXT NOT NULL,
    -- A hash of board and keys. NULL for a run so simple that two players may share it.
    fingerprint TEXT,
    -- Lower is better: the time, or the negated score, times 2^20, less the coins.
    merit INTEGER NOT NULL,
    time_ms INTEGER NOT NULL,
    score INTEGER NOT NULL,
    coins INTEGER NOT NULL,
    live INTEGER NOT NULL,
    shared INTEGER NOT NULL,
    created INTEGER NOT NULL DEFAULT (unixepoch()),
    -- Keys text, with the spec as its header.
    keys TEXT NOT NULL
) STRICT;
CREATE INDEX runs_by_player ON runs (player, board);
CREATE INDEX runs_by_fingerprint ON runs (board, fingerprint);

-- The rows of the boards: each player's best run, and best live run.
CREATE TABLE bests (
    run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    live_only INTEGER NOT NULL,
    board INTEGER NOT NULL,
    merit INTEGER NOT NULL,
    PRIMARY KEY (run, live_only)
) STRICT, WITHOUT ROWID;
CREATE INDEX ranking ON bests (board, live_only, merit, run);

-- How many bests lie in each band of 256 ms or points. A rank is a sum of whole bands and a count
-- within one, so it costs the same at the bottom of a board as at the top.
CREATE TABLE bands (
    board INTEGER NOT NULL,
    live_only INTEGER NOT NULL,
    lowest_merit INTEGER NOT NULL,
    size INTEGER NOT NULL,
    PRIMARY KEY (board, live_only, lowest_merit)
) STRICT, WITHOUT ROWID;

CREATE TRIGGER best_joins_its_band AFTER INSERT ON bests BEGIN
    INSERT INTO bands VALUES (new.board, new.live_only, new.merit >> 28 << 28, 1)
    ON CONFLICT DO UPDATE SET size = size + 1;
END;

CREATE TRIGGER best_leaves_its_band AFTER DELETE ON bests BEGIN
    UPDATE bands SET size = size - 1
    WHERE (board, live_only, lowest_merit) = (old.board, old.live_only, old.merit >> 28 << 28);
    DELETE FROM bands
    WHERE (board, live_only, lowest_merit, size) = (old.board, old.live_only, old.merit >> 28 << 28, 0);
END;

-- The ids and fingerprints of runs, and the ids and versions of levels, that the host has removed.
CREATE TABLE removed (hash TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;
