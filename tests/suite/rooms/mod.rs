//! Racing in rooms.
