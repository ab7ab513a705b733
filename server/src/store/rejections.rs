//! The reasons for which a valid run is still refused.

use flagrush_shared::run::RULES_VERSION;
use sqlx::{SqliteConnection, query_as, query_scalar};

use super::{
    error::{Rejection, Result},
    signatures,
    submission::Submission,
};
use crate::limits;

#[derive(sqlx::FromRow)]
struct Facts {
    board: Option<i64>,
    removed: bool,
    known: bool,
    exact_copy: bool,
    unranked: u32,
}

/// Fails with a [`Rejection`] if the run may not be stored. It writes nothing.
pub async fn ensure_allowed(
    database: &mut SqliteConnection,
    run: &Submission,
    player: Option<i64>,
) -> Result<()> {
    let facts: Facts = query_as(
        "WITH own (board) AS (SELECT (SELECT id FROM boards WHERE version = ?3 AND rules = ?5))
         SELECT board,
                EXISTS (SELECT 1 FROM removed WHERE hash IN (?1, ?2)) AS removed,
                EXISTS (SELECT 1 FROM runs WHERE id = ?1 AND (runs.board IS NULL) = (?3 IS NULL)) AS known,
                EXISTS (SELECT 1 FROM runs WHERE runs.board = own.board AND fingerprint = ?2 AND player IS NOT ?4)
                    AS exact_copy,
                (SELECT count(*) FROM runs WHERE player = ?4 AND runs.board IS NULL) AS unranked
         FROM own",
    )
    .bind(&run.id)
    .bind(&run.fingerprint)
    .bind(&run.board)
    .bind(player)
    .bind(RULES_VERSION)
    .fetch_one(&mut *database)
    .await?;

    if !facts.known
        && let Some(rejection) = reject_new(database, run, player, facts).await?
    {
        return Err(rejection.into());
    }
    if run.share {
        ensure_can_share(database, player, &run.id).await?;
    }
    Ok(())
}

async fn reject_new(
    database: &mut SqliteConnection,
    run: &Submission,
    player: Option<i64>,
    facts: Facts,
) -> Result<Option<Rejection>> {
    Ok(if facts.removed {
        Some(Rejection::RunRemoved)
    } else if run.copied_route.is_some() {
        run.copied_route.clone()
    } else if facts.exact_copy {
        Some(Rejection::CopyOfRun)
    } else if let (Some(board), Some(signature)) = (facts.board, &run.signature) {
        (signatures::is_copy(database, board, player, signature).await?)
            .then_some(Rejection::CopyOfRun)
    } else {
        (run.board.is_none() && facts.unranked >= limits::UNRANKED_RUNS_PER_PLAYER)
            .then_some(Rejection::TooManyUnranked)
    })
}

pub async fn ensure_can_share(
    database: &mut SqliteConnection,
    player: Option<i64>,
    id: &str,
) -> Result<()> {
    let others = query_scalar("SELECT count(*) FROM runs WHERE player = ? AND shared AND id <> ?");
    let others: u32 = others.bind(player).bind(id).fetch_one(database).await?;
    if others >= limits::SHARED_RUNS_PER_PLAYER {
        return Err(Rejection::TooManyShared.into());
    }
    Ok(())
}
