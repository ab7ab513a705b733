//! The rules of play.

mod physics;
