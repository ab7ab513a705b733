//! Levels that players have published.

use flagrush_shared::protocol::api::{LevelText, PublishedLevel};
use sqlx::{SqliteConnection, query, query_as, query_scalar};

use super::{
    Store,
    error::{Missing, Rejection, Result},
    level_list::about,
    players,
};
use crate::{
    limits,
    player::{Naming, PlayerKey},
};

/// A level whose route the server has replayed.
pub struct Publication {
    pub id: String,
    pub player: PlayerKey,
    pub naming: Naming,
    pub version: String,
    pub name: String,
    pub columns: u32,
    pub time_ms: u32,
    /// Of the route.
    pub fingerprint: Option<String>,
    pub route: String,
    pub text: String,
}

impl Store {
    /// Publishing the same level again changes nothing but its route, and that only for a faster.
    pub async fn publish_level(&self, level: &Publication) -> Result<PublishedLevel> {
        let mut database = self.write().await?;
        let found = players::find_sender(&mut database, level.player, &level.naming).await?;
        let player = players::apply_naming(&mut database, level.player, found, &level.naming)
            .await?
            .id;
        ensure_allowed(&mut database, level, player).await?;
        query(
            "INSERT INTO levels (id, player, version, name, columns, time_ms, fingerprint, route, text)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)
             ON CONFLICT (id) DO UPDATE
             SET time_ms = excluded.time_ms, fingerprint = excluded.fingerprint, route = excluded.route
             WHERE excluded.time_ms < time_ms AND excluded.player = player",
        )
        .bind(&level.id)
        .bind(player)
        .bind(&level.version)
        .bind(&level.name)
        .bind(level.columns)
        .bind(level.time_ms)
        .bind(&level.fingerprint)
        .bind(&level.route)
        .bind(&level.text)
        .execute(&mut *database)
        .await?;
        let published = about(&mut database, &level.id, Some(level.player)).await?;
        self.commit(database).await?;
        Ok(published)
    }

    pub async fn published_level(&self, id: &str) -> Result<Option<LevelText>> {
        let row = query_as("SELECT id, text, route FROM levels WHERE id = ?").bind(id);
        Ok(row
            .fetch_optional(&self.readers)
            .await?
            .map(|(id, text, keys)| LevelText { id, text, keys }))
    }

    pub async fn published_version(&self, id: &str) -> Result<Option<String>> {
        let version = query_scalar("SELECT version FROM levels WHERE id = ?").bind(id);
        Ok(version.fetch_optional(&self.readers).await?)
    }

    /// The start of the routes that others published for this version before `player` did, as keys
    /// text, each with its fingerprint.
    pub async fn earlier_routes(
        &self,
        version: &str,
        player: PlayerKey,
    ) -> Result<Vec<(String, Option<String>)>> {
        const START_CHARS: u32 = 4096;
        let firsts: Vec<(bool, String, Option<String>, i64)> = query_as(
            "SELECT player IS (SELECT id FROM players WHERE secret_hash = ?), substr(route, 1, ?), fingerprint,
                    min(number) AS first
             FROM levels WHERE version = ? GROUP BY player ORDER BY first LIMIT ?",
        )
        .bind(&player.0[..])
        .bind(START_CHARS)
        .bind(version)
        .bind(limits::AUTHORS_PER_LEVEL)
        .fetch_all(&self.readers)
        .await?;
        let earlier = firsts.into_iter().take_while(|(is_own, ..)| !is_own);
        let routes = earlier.map(|(_, mut route, fingerprint, _)| {
            route.truncate(route.rfind('\n').unwrap_or(0));
            (route, fingerprint)
        });
        Ok(routes.collect())
    }

    pub async fn about_level(&self, id: &str, caller: Option<PlayerKey>) -> Result<PublishedLevel> {
        about(&mut *self.readers.acquire().await?, id, caller).await
    }

    /// Deletes a level, if `caller` published it. Its board goes too, unless another level shares it.
    pub async fn delete_level(&self, id: &str, caller: PlayerKey) -> Result<()> {
        let mut database = self.write().await?;
        let author = query_scalar("SELECT player FROM levels WHERE id = ?").bind(id);
        let author: i64 = author
            .fetch_optional(&mut *database)
            .await?
            .ok_or(Missing::Level)?;
        if players::find_id(&mut database, caller).await? != Some(author) {
            return Err(Rejection::NotAuthor.into());
        }
        query("DELETE FROM levels WHERE id = ?")
            .bind(id)
            .execute(&mut *database)
            .await?;
        self.commit(database).await
    }
}

async fn ensure_allowed(
    database: &mut SqliteConnection,
    level: &Publication,
    player: i64,
) -> Result<()> {
    // Another player's level is in the way if it has the same tiles and name, or if too many have
    // published those tiles under other names. So are too many copies, whoever made them.
    let (removed, original, own, all): (bool, Option<String>, u32, u32) = query_as(
        "WITH alike AS (SELECT player FROM levels WHERE version = ?2 AND player <> ?3)
         SELECT EXISTS (SELECT 1 FROM removed WHERE hash IN (?1, ?2)),
                (SELECT id FROM levels
                 WHERE version = ?2
                   AND (player <> ?3 AND (name = ?4 OR (SELECT count(DISTINCT player) FROM alike) >= ?5)
                        OR (SELECT count(*) FROM levels WHERE version = ?2) >= ?6)
                   AND NOT EXISTS (SELECT 1 FROM levels WHERE id = ?1)
                 ORDER BY number),
                (SELECT count(*) FROM levels WHERE player = ?3 AND id <> ?1),
                (SELECT count(*) FROM levels WHERE id <> ?1)",
    )
    .bind(&level.id)
    .bind(&level.version)
    .bind(player)
    .bind(&level.name)
    .bind(limits::AUTHORS_PER_LEVEL)
    .bind(limits::COPIES_PER_LEVEL)
    .fetch_one(database)
    .await?;
    let rejection = if removed {
        Rejection::LevelRemoved
    } else if let Some(original) = original {
        Rejection::CopyOfLevel(original)
    } else if own >= limits::LEVELS_PER_PLAYER {
        Rejection::TooManyOwnLevels
    } else if all >= limits::LEVELS {
        Rejection::TooManyLevels
    } else {
        return Ok(());
    };
    Err(rejection.into())
}
