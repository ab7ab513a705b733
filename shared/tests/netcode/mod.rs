//! Real clients against a real room, on a fake clock.
