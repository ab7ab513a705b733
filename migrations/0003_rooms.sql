-- Rooms as they stood at their last change, so that an invite outlasts an empty room or a restart.
CREATE TABLE rooms (
    code TEXT PRIMARY KEY,
    -- When someone was last in it, in seconds since 1970.
    used INTEGER NOT NULL,
    -- A `StoredRoom`, as JSON.
    state TEXT NOT NULL
) STRICT;
