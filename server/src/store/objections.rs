//! The reasons for which a real run is still refused.

use flagrush_shared::run::RULES_VERSION;
use sqlx::{SqliteConnection, query_as, query_scalar};

use super::Submission;
use crate::{
    error::{Error, Result},
    limits,
};

/// Why the run may not be stored, if it may not.
pub async fn objection(
    database: &mut SqliteConnection,
    run: &Submission,
    player: Option<i64>,
) -> Result<Option<Error>> {
    let (removed, known, copied, unranked): (bool, bool, bool, u32) = query_as(
        "SELECT EXISTS (SELECT 1 FROM removed WHERE hash IN (?1, ?2)),
                EXISTS (SELECT 1 FROM runs WHERE id = ?1 AND (board IS NULL) = (?3 IS NULL)),
                EXISTS (SELECT 1 FROM runs WHERE board = (SELECT id FROM boards WHERE version = ?3 AND rules = ?5)
                        AND fingerprint = ?2 AND player IS NOT ?4)
                OR EXISTS (SELECT 1 FROM levels WHERE version = ?3 AND fingerprint = ?2 AND player IS NOT ?4),
                (SELECT count(*) FROM runs WHERE player = ?4 AND board IS NULL)",
    )
    .bind(&run.id)
    .bind(&run.fingerprint)
    .bind(&run.board)
    .bind(player)
    .bind(RULES_VERSION)
    .fetch_one(&mut *database)
    .await?;

    let conflict = |message: &str| Some(Error::conflict(message));
    let is_new_upload = !known && !run.live;
    Ok(if removed && !known {
        conflict("the host has removed this run")
    } else if is_new_upload && run.follows_route {
        conflict("this run is a copy of a built-in route")
    } else if is_new_upload && copied {
        conflict("this run is a copy of another player's run")
    } else if !known && run.board.is_none() && unranked >= limits::UNRANKED_RUNS_PER_PLAYER {
        conflict(&format!(
            "this server cannot replay this run, and keeps at most {} such runs of a player",
            limits::UNRANKED_RUNS_PER_PLAYER
        ))
    } else if run.share {
        sharing_objection(database, player, &run.id).await?
    } else {
        None
    })
}

pub async fn sharing_objection(
    database: &mut SqliteConnection,
    player: Option<i64>,
    id: &str,
) -> Result<Option<Error>> {
    let others = query_scalar("SELECT count(*) FROM runs WHERE player = ? AND shared AND id <> ?");
    let others: u32 = others.bind(player).bind(id).fetch_one(database).await?;
    let limit = limits::SHARED_RUNS_PER_PLAYER;
    Ok((others >= limit).then(|| {
        Error::conflict(format!(
            "at most {limit} runs of a player can have a lasting link"
        ))
    }))
}
