//! Bounds the boards of tracks, of which there are billions to post a run on.

use sqlx::{SqliteConnection, query, query_scalar};

use super::{Store, error::Result, submission::TrackRecord};
use crate::limits;

impl Store {
    /// The id of the track that has a board of this version, if one does.
    pub async fn track_with_version(&self, version: &str) -> Result<Option<String>> {
        let name = query_scalar("SELECT name FROM tracks WHERE version = ?").bind(version);
        Ok(name.fetch_optional(&self.readers).await?)
    }
}

/// Notes that a track's board has gained a run, and deletes the boards that now are too many.
pub(super) async fn note_run(
    database: &mut SqliteConnection,
    name: &str,
    version: &str,
    track: &TrackRecord,
) -> Result<()> {
    let steps = query(
        "INSERT OR IGNORE INTO courses VALUES (?1, ?2, json_array(?3));
         INSERT INTO tracks VALUES (?1, ?2, ?4, (SELECT coalesce(max(sequence), 0) + 1 FROM tracks WHERE daily = 0))
         ON CONFLICT DO UPDATE SET daily = daily OR excluded.daily, sequence = excluded.sequence;
         DELETE FROM tracks WHERE daily = 0 AND sequence <= (
             SELECT sequence FROM tracks WHERE daily = 0 ORDER BY sequence DESC LIMIT 1 OFFSET ?5
         )",
    )
    .bind(name)
    .bind(version)
    .bind(&track.text)
    .bind(track.is_daily)
    .bind(limits::TRACK_BOARDS);
    steps.execute(database).await?;
    Ok(())
}
