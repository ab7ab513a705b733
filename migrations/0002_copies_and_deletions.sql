-- The secrets' hashes of deleted players, so that another device of theirs does not bring them back.
CREATE TABLE deleted_players (secret_hash BLOB PRIMARY KEY) STRICT, WITHOUT ROWID;

CREATE TRIGGER deleted_player_is_noted AFTER DELETE ON players BEGIN
    INSERT OR IGNORE INTO deleted_players VALUES (old.secret_hash);
END;

CREATE TRIGGER created_player_is_not_deleted AFTER INSERT ON players BEGIN
    DELETE FROM deleted_players WHERE secret_hash = new.secret_hash;
END;

-- Set on a run that someone other than its player has shared: higher is more recent. `shared`
-- is the player's own choice.
ALTER TABLE runs ADD COLUMN linked INTEGER;

-- What near-copies of a run are recognised by. Runs too simple to tell apart have no row.
CREATE TABLE signatures (
    run INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
    -- As in `runs`, which a trigger cannot read once the run is gone.
    merit INTEGER NOT NULL,
    -- A JSON list of the run's keys in `segments`.
    hashes TEXT NOT NULL,
    signature BLOB NOT NULL
) STRICT;

-- Finds the runs that share a short stretch of timing with a new one, best first.
CREATE TABLE segments (
    hash INTEGER NOT NULL,
    merit INTEGER NOT NULL,
    run INTEGER NOT NULL,
    PRIMARY KEY (hash, merit, run)
) STRICT, WITHOUT ROWID;

CREATE TRIGGER signature_adds_its_segments AFTER INSERT ON signatures BEGIN
    INSERT OR IGNORE INTO segments SELECT value, new.merit, new.run FROM json_each(new.hashes);
END;

CREATE TRIGGER signature_takes_its_segments AFTER DELETE ON signatures BEGIN
    DELETE FROM segments
    WHERE hash IN (SELECT value FROM json_each(old.hashes)) AND merit = old.merit AND run = old.run;
END;

-- A signature needs a replay, so the server works through the runs from before this migration.
CREATE TABLE unsigned_runs (run INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE) STRICT;
INSERT INTO unsigned_runs SELECT number FROM runs WHERE board IS NOT NULL AND fingerprint IS NOT NULL;

-- A board stays while another level plays the same. Its runs then go by that level's id.
CREATE TRIGGER runs_follow_their_board AFTER DELETE ON levels BEGIN
    UPDATE runs SET course = coalesce(
        (SELECT name FROM courses WHERE version = old.version ORDER BY rowid DESC),
        (SELECT id FROM levels WHERE version = old.version ORDER BY number),
        course
    )
    WHERE course = old.id AND board IN (SELECT id FROM boards WHERE version = old.version);
END;
