//! Tests that span modules, in one binary.

mod netcode;
mod rules;
mod search;
mod tracks;
mod traps;
