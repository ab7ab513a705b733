//! Replays a claim, and describes the run in the server's own figures.

use std::sync::Arc;

use flagrush_shared::{
    course::{Course, Mode},
    keys::Tape,
    level::Catalog,
    run::{Recording, Run},
    sim::TICKS_PER_SECOND,
};

use super::{
    Claim, identity,
    lanes::{Lane, Lanes},
};
use crate::{
    error::{Error, Result},
    library::Library,
    store::{Figures, Submission},
};

pub async fn verify(library: &Library, lanes: &Lanes, claim: Arc<Claim>) -> Result<Submission> {
    let today = library.ranked_for(&claim.recording.spec).await?;
    let played = library.as_played(&today, &claim.recording.spec).await?;
    let library = library.clone();
    lanes
        .run(Lane::for_replay(&claim.recording.tape), move || {
            let Some(played) = played else {
                return Ok(describe(&claim, today.name, &claim.recording));
            };
            let (tape, figures) = replay(&played.course, &claim.recording.tape)?;
            let recording = Recording {
                spec: played.spec(),
                tape,
            };
            let run = describe(&claim, played.name.clone(), &recording);
            Ok(Submission {
                board: Some(played.version()),
                follows_route: run.fingerprint.is_some() && is_route(library.catalog(), &recording),
                figures,
                ..run
            })
        })
        .await
}

/// The keys up to the end of the run, and what it came to.
pub fn replay(course: &Course, tape: &Tape) -> Result<(Tape, Figures)> {
    let run = Run::replay(course.clone(), tape);
    let scored = course.mode() != Mode::Race;
    if scored && !run.is_over() {
        return Err(Error::invalid("the keys stop before the run is over"));
    }
    if !scored && run.time_ms().is_none() {
        return Err(Error::invalid("the keys do not reach the flagpole"));
    }
    let mut tape = tape.clone();
    tape.truncate(run.tick());
    let time_ms = run
        .time_ms()
        .unwrap_or(run.tick() * 1000 / TICKS_PER_SECOND);
    Ok((
        tape,
        Figures {
            time_ms,
            score: run.score(),
            coins: run.coins(),
            scored,
        },
    ))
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
