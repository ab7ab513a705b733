//! Replays a claim, and describes the run in the server's own figures.

use std::sync::Arc;

use flagrush_shared::{
    course::Mode,
    keys::{MAX_RUN_TICKS, Tape},
    level::Catalog,
    run::{Recording, Run},
    sim::TICKS_PER_SECOND,
};

use super::{Claim, identity, lanes::Lanes};
use crate::{
    error::{Error, Result},
    library::{Library, Ranked},
    limits::SHORT_RUN_TICKS,
    store::{Figures, Submission},
};

pub async fn verify(library: &Library, lanes: &Lanes, claim: Arc<Claim>) -> Result<Submission> {
    let today = library
        .ranked(library.board_of(&claim.recording.spec)?)
        .await?;
    let Some(played) = library.as_played(&today, &claim.recording.spec).await? else {
        return lanes
            .short
            .run(move || Ok(describe(&claim, today.name, &claim.recording)))
            .await;
    };
    let trial = Arc::new(Trial {
        library: library.clone(),
        claim,
        played,
    });
    // Keys may go on long after the finish, so only playing them shows that a run is long.
    for (lane, budget_ticks) in [
        (&lanes.short, SHORT_RUN_TICKS),
        (&lanes.long, MAX_RUN_TICKS),
    ] {
        let trial = trial.clone();
        if let Some(run) = lane.run(move || trial.decide_within(budget_ticks)).await? {
            return Ok(run);
        }
    }
    Err(Error::internal("a tape is longer than any can be"))
}

/// A claim, and the course to try it on.
struct Trial {
    library: Library,
    claim: Arc<Claim>,
    played: Ranked,
}

impl Trial {
    fn decide_within(&self, budget_ticks: u32) -> Result<Option<Submission>> {
        let mut tape = self.claim.recording.tape.clone();
        tape.truncate(budget_ticks);
        let run = Run::replay(self.played.course.clone(), &tape);
        if !run.is_over() && tape.ticks() < self.claim.recording.tape.ticks() {
            return Ok(None);
        }
        let figures = conclude(&run, &mut tape)?;
        let recording = Recording {
            spec: self.played.spec(),
            tape,
        };
        let run = describe(&self.claim, self.played.name.clone(), &recording);
        Ok(Some(Submission {
            board: Some(self.played.version()),
            follows_route: run.fingerprint.is_some()
                && is_route(self.library.catalog(), &recording),
            figures,
            ..run
        }))
    }
}

/// What a replayed run came to, if it counts. Cuts its keys off where it ended.
pub fn conclude(run: &Run, tape: &mut Tape) -> Result<Figures> {
    let scored = run.mode() != Mode::Race;
    if scored && !run.is_over() {
        return Err(Error::invalid("the keys stop before the run is over"));
    }
    if !scored && run.time_ms().is_none() {
        return Err(Error::invalid("the keys do not reach the flagpole"));
    }
    tape.truncate(run.tick());
    let time_ms = run
        .time_ms()
        .unwrap_or(run.tick() * 1000 / TICKS_PER_SECOND);
    Ok(Figures {
        time_ms,
        score: run.score(),
        coins: run.coins(),
        scored,
    })
}

/// All that can be said without replaying, which is how an unranked run is kept.
fn describe(claim: &Claim, course: String, recording: &Recording) -> Submission {
    Submission {
        id: identity::run_id(claim.player, &recording.spec, &recording.tape),
        player: claim.player,
        name: claim.name.clone(),
        course,
        board: None,
        fingerprint: identity::fingerprint(&recording.spec, &recording.tape),
        follows_route: false,
        figures: Figures::default(),
        live: claim.live,
        share: claim.share,
        keys: recording.to_string(),
    }
}

fn is_route(catalog: &Catalog, Recording { spec, tape }: &Recording) -> bool {
    let same_level = catalog
        .entries()
        .iter()
        .filter(|entry| Some(entry.level.version) == spec.version);
    same_level
        .filter_map(|entry| entry.route.clone())
        .any(|mut route| {
            route.truncate(tape.ticks());
            route == *tape
        })
}
