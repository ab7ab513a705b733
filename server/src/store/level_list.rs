//! Lists, searches and describes the published levels.

use flagrush_shared::{
    protocol::api::{LevelList, LevelOrder, PublishedLevel},
    run::RULES_VERSION,
};
use sqlx::{Row, SqliteConnection, query, query_scalar};

use super::{
    Store,
    boards::Paging,
    error::{Missing, Result},
};
use crate::player::PlayerKey;

/// The finishers of a row of `levels`, under the rules `?1`.
macro_rules! finishers {
    () => {
        "(SELECT coalesce(sum(size), 0) FROM boards JOIN bands ON board = boards.id AND live_only = 0
          WHERE boards.version = levels.version AND rules = ?1
            AND NOT EXISTS (SELECT 1 FROM courses WHERE courses.version = levels.version))"
    };
}

/// The levels whose name or author matches the pattern `?2`.
macro_rules! matching {
    () => {
        " FROM levels INDEXED BY levels_listing
          WHERE ?2 = '*' OR name GLOB ?2 OR (SELECT name FROM players WHERE id = player) GLOB ?2 "
    };
}

impl Store {
    pub async fn published_levels(
        &self,
        search: &str,
        order: LevelOrder,
        paging: Paging,
        caller: Option<PlayerKey>,
    ) -> Result<LevelList> {
        let mut database = self.readers.begin().await?;
        let pattern = glob_containing(search.trim());
        let page = match order {
            LevelOrder::Newest => {
                concat!(
                    "SELECT id",
                    matching!(),
                    "ORDER BY number DESC LIMIT ?3 OFFSET ?4"
                )
            }
            LevelOrder::Finishers => concat!(
                "SELECT id FROM (SELECT number, ",
                finishers!(),
                " AS finishers",
                matching!(),
                "ORDER BY finishers DESC, number DESC LIMIT ?3 OFFSET ?4)
                 CROSS JOIN levels USING (number) ORDER BY finishers DESC, number DESC"
            ),
        };
        let ids: Vec<String> = query_scalar(page)
            .bind(RULES_VERSION)
            .bind(&pattern)
            .bind(paging.limit)
            .bind(paging.offset)
            .fetch_all(&mut *database)
            .await?;
        let mut levels = Vec::new();
        for id in ids {
            levels.push(about(&mut database, &id, caller).await?);
        }
        let total = query_scalar(concat!("SELECT count(*)", matching!()))
            .bind(RULES_VERSION)
            .bind(&pattern)
            .fetch_one(&mut *database)
            .await?;
        Ok(LevelList { levels, total })
    }
}

pub(super) async fn about(
    database: &mut SqliteConnection,
    id: &str,
    caller: Option<PlayerKey>,
) -> Result<PublishedLevel> {
    let row = query(concat!(
        "SELECT levels.name, labels.name AS author, tag, columns, time_ms, ",
        finishers!(),
        " AS finishers,
         player IS (SELECT id FROM players WHERE secret_hash = ?3) AS yours,
         EXISTS (SELECT 1 FROM levels AS other WHERE version = levels.version AND other.number <> levels.number)
         OR EXISTS (SELECT 1 FROM courses WHERE version = levels.version) AS shares_board
         FROM levels CROSS JOIN labels ON labels.id = player WHERE levels.id = ?2"
    ))
    .bind(RULES_VERSION)
    .bind(id)
    .bind(caller.as_ref().map(|caller| &caller.0[..]))
    .fetch_optional(database)
    .await?
    .ok_or(Missing::Level)?;
    Ok(PublishedLevel {
        id: id.to_owned(),
        name: row.try_get("name")?,
        author: row.try_get("author")?,
        tag: row.try_get("tag")?,
        columns: row.try_get("columns")?,
        time_ms: row.try_get("time_ms")?,
        finishers: row.try_get("finishers")?,
        yours: row.try_get("yours")?,
        shares_board: row.try_get("shares_board")?,
        warnings: Vec::new(),
    })
}

/// Matches text that has `words` in it, in either case. `LIKE` ignores case only in ASCII.
fn glob_containing(words: &str) -> String {
    let mut pattern = String::from("*");
    for letter in words.chars() {
        if letter.is_alphabetic() {
            let cases = letter
                .to_lowercase()
                .take(1)
                .chain(letter.to_uppercase().take(1));
            pattern.extend(['[', letter].into_iter().chain(cases).chain([']']));
        } else if matches!(letter, '*' | '?' | '[') {
            pattern.extend(['[', letter, ']']);
        } else if !letter.is_control() {
            pattern.push(letter);
        }
    }
    if !words.is_empty() {
        pattern.push('*');
    }
    pattern
}
