//! The database. All SQL is here, behind [`Store`].

mod admin;
mod boards;
mod courses;
mod levels;
mod objections;
mod open;
mod players;
mod runs;
mod saving;
mod submission;

use axum::http::StatusCode;
use sqlx::{Sqlite, SqlitePool, Transaction};

pub use self::{
    boards::{BoardPage, Paging},
    levels::Publication,
    submission::{Figures, Submission},
};
use crate::error::{Error, Result};

/// A handle on the database, cheap to clone.
#[derive(Clone)]
pub struct Store {
    /// One connection, since SQLite takes one writer at a time.
    writer: SqlitePool,
    readers: SqlitePool,
}

impl Store {
    /// Takes the write lock at once, so that a transaction cannot fail halfway for want of it.
    async fn write(&self) -> Result<Transaction<'static, Sqlite>> {
        Ok(self.writer.begin_with("BEGIN IMMEDIATE").await?)
    }

    /// Folds the write-ahead log into the database file.
    pub async fn close(&self) {
        self.readers.close().await;
        self.writer.close().await;
    }
}

/// What is wrong with the database, by SQLite's primary result code.
#[derive(PartialEq)]
enum Trouble {
    Locked,
    Full,
    Unwritable,
    Damaged,
    Other,
}

impl Trouble {
    fn of(error: &sqlx::Error) -> Self {
        let code = error
            .as_database_error()
            .and_then(|error| error.code()?.parse::<i32>().ok());
        match code.map(|extended| extended & 0xff) {
            Some(5 | 6) => Self::Locked,
            Some(13) => Self::Full,
            Some(8 | 10 | 14) => Self::Unwritable,
            Some(11 | 26) => Self::Damaged,
            None if matches!(error, sqlx::Error::PoolTimedOut) => Self::Locked,
            _ => Self::Other,
        }
    }
}

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        tracing::error!(%error, "database request failed");
        metrics::counter!("flagrush_database_errors_total").increment(1);
        match Trouble::of(&error) {
            Trouble::Locked => Self::unavailable("the server's database is busy"),
            Trouble::Full => Self::unavailable("the server's database is full"),
            Trouble::Unwritable => Self::unavailable("the server's database cannot be written"),
            Trouble::Damaged | Trouble::Other => Self::new(
                StatusCode::INTERNAL_SERVER_ERROR,
                "the server's database failed",
            ),
        }
    }
}
