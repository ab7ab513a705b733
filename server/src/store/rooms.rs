//! Stored rooms.

use flagrush_shared::protocol::RoomCode;
use sqlx::{query, query_as, query_scalar};

use super::{Result, Store};

/// A change to the table of rooms.
pub enum RoomWrite {
    Put { used: i64, state: String },
    Delete,
}

impl Store {
    /// Each room's code, and when it was last used.
    pub async fn room_codes(&self) -> Result<Vec<(RoomCode, i64)>> {
        let rows: Vec<(String, i64)> = query_as("SELECT code, used FROM rooms")
            .fetch_all(&self.readers)
            .await?;
        let parse = |(code, used): (String, i64)| Some((RoomCode::parse(&code)?, used));
        Ok(rows.into_iter().filter_map(parse).collect())
    }

    pub async fn room_state(&self, code: RoomCode) -> Result<Option<String>> {
        let state = query_scalar("SELECT state FROM rooms WHERE code = ?").bind(code.as_str());
        Ok(state.fetch_optional(&self.readers).await?)
    }

    /// Makes all the changes in one transaction.
    pub async fn write_rooms(&self, writes: &[(RoomCode, RoomWrite)]) -> Result<()> {
        let mut transaction = self.write().await?;
        for (code, write) in writes {
            let statement = match write {
                RoomWrite::Put { used, state } => {
                    query("REPLACE INTO rooms (used, state, code) VALUES (?, ?, ?)")
                        .bind(used)
                        .bind(state)
                }
                RoomWrite::Delete => query("DELETE FROM rooms WHERE code = ?"),
            };
            statement
                .bind(code.as_str())
                .execute(&mut *transaction)
                .await?;
        }
        self.commit(transaction).await
    }
}
