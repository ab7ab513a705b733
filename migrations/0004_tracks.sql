-- The tracks that have a board. Each has its text in `courses`, for as long as it is here.
CREATE TABLE tracks (
    name TEXT NOT NULL,
    version TEXT NOT NULL,
    -- The track of a day is kept. Of the others, those with the lowest `sequence` give way.
    daily INTEGER NOT NULL,
    -- Higher for a board that gained a run more recently.
    sequence INTEGER NOT NULL,
    PRIMARY KEY (version, name)
) STRICT, WITHOUT ROWID;
CREATE INDEX tracks_by_sequence ON tracks (daily, sequence);

CREATE TRIGGER board_goes_with_its_track AFTER DELETE ON tracks BEGIN
    DELETE FROM courses WHERE name = old.name AND version = old.version;
    DELETE FROM boards WHERE version = old.version
        AND NOT EXISTS (SELECT 1 FROM levels WHERE version = old.version)
        AND NOT EXISTS (SELECT 1 FROM courses WHERE version = old.version);
END;

-- Searching and sorting read this, and none of the levels' long rows.
CREATE INDEX levels_listing ON levels (number, player, version, name);
