//! Remembers every version of every course, so that old boards and replays outlive a change.

use sqlx::{query, query_as, query_scalar};

use super::{Store, error::Result};

impl Store {
    /// Notes that `name` now has this version, made of these level files.
    pub async fn remember_course(
        &self,
        name: &str,
        version: &str,
        texts: Vec<String>,
    ) -> Result<()> {
        let texts = serde_json::Value::from(texts).to_string();
        // Looking first lets a server start while something else holds the write lock.
        let known = query("SELECT 1 FROM courses WHERE name = ? AND version = ? AND texts = ?");
        let known = known
            .bind(name)
            .bind(version)
            .bind(&texts)
            .fetch_optional(&self.readers)
            .await?;
        if known.is_none() {
            let mut database = self.write().await?;
            query("INSERT INTO courses VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET texts = excluded.texts")
                .bind(name)
                .bind(version)
                .bind(&texts)
                .execute(&mut *database).await?;
            self.commit(database).await?;
        }
        Ok(())
    }

    /// The version and rules of each board that `name` has had, newest first.
    pub async fn board_versions(&self, name: &str) -> Result<Vec<(String, u32)>> {
        let versions = query_as(
            "SELECT version, rules FROM boards WHERE version IN (
                 SELECT version FROM courses WHERE name = ?1 UNION ALL SELECT version FROM levels WHERE id = ?1
             ) ORDER BY id DESC",
        );
        Ok(versions.bind(name).fetch_all(&self.readers).await?)
    }

    /// The level files of a version, as they were under `name` if it has gone by several names.
    /// Empty if the server has never had that version.
    pub async fn course_texts(&self, name: &str, version: &str) -> Result<Vec<String>> {
        let texts = query_scalar(
            "SELECT value FROM json_each((
                 SELECT texts FROM (
                     SELECT name, texts FROM courses WHERE version = ?2
                     UNION ALL SELECT id, json_array(text) FROM levels WHERE version = ?2
                 ) ORDER BY name = ?1 DESC LIMIT 1
             )) ORDER BY key",
        );
        Ok(texts
            .bind(name)
            .bind(version)
            .fetch_all(&self.readers)
            .await?)
    }
}
