//! The Flagrush server and command line. Each module uses only those listed before it.

pub mod limits;

pub mod assets;

pub mod encoding;

pub mod clock;

pub mod player;

mod tracks;
pub mod visitor;

pub mod signature;

pub mod store;

pub mod error;

pub mod library;

pub mod records;

pub mod rooms;

pub mod http;

pub mod cli;
