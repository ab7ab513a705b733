//! The client's side of a race.
