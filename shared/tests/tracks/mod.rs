//! Tracks: their ids, their pieces, and what is promised of every one.

mod ids;
mod pieces;
mod promises;
mod roads;
mod slack;
