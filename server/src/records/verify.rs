//! Replays a claimed run, and describes it in the server's own figures.

use std::sync::Arc;

use flagrush_shared::{
    board::RunResult,
    course::{Course, Mode},
    keys::{MAX_RUN_TICKS, Tape},
    level::CatalogEntry,
    run::{Recording, Run},
    track::TrackId,
};

use super::{
    identity,
    queues::{JobQueues, Sender},
    routes::{BuiltInRoutes, KnownRoute},
};
use crate::{
    clock,
    error::{Error, Result},
    library::{BoardCourse, Library},
    limits::{DAILY_TRACK_LATE_DAYS, SHORT_RUN_TICKS},
    player::Naming,
    signature::Signature,
    store::{Store, Submission, TrackRecord},
};

/// Keys that are said to be a finished run.
pub struct Claim {
    pub sender: Sender,
    pub naming: Naming,
    pub recording: Recording,
    /// Whether a room saw the keys arrive on schedule.
    pub live: bool,
    /// Whether to keep the run even if it is not a best.
    pub share: bool,
}

pub struct Verifier {
    pub library: Library,
    pub store: Store,
    pub queues: JobQueues,
    built_in_routes: Arc<BuiltInRoutes>,
}

impl Verifier {
    pub fn new(library: Library, store: Store) -> Self {
        Self {
            built_in_routes: Arc::new(BuiltInRoutes::new(library.catalog())),
            library,
            store,
            queues: JobQueues::default(),
        }
    }

    pub async fn verify(&self, claim: Arc<Claim>) -> Result<Submission> {
        let (spec, sender) = (&claim.recording.spec, claim.sender);
        let today = self.library.course(&self.library.board_of(spec)?).await?;
        let Some(played) = self.library.as_played(&today, spec).await? else {
            let unranked = move || Ok(describe(&claim, today.name, &claim.recording));
            return self.queues.short_replays.run(unranked).await;
        };
        let track = self.library.track_behind(&played).await?;
        // Whoever publishes a copy of a track or of a level of the catalog gains no claim on its board.
        let catalog = self.library.catalog().entries();
        let published_routes = match &played.course {
            Course::Level(level)
                if track.is_none()
                    && catalog
                        .iter()
                        .all(|entry| entry.level.version != level.version) =>
            {
                self.store
                    .earlier_routes(&played.version(), sender.player)
                    .await?
            }
            _ => Vec::new(),
        };
        let replay = Arc::new(ReplayJob {
            track,
            named_track: self.library.track(&played.name),
            published_routes,
            built_in_routes: self.built_in_routes.clone(),
            claim,
            played,
        });
        // Keys may go on long after the finish, so only playing them shows that a run is long.
        let short = replay.clone();
        if let Some(run) = self
            .queues
            .short_replays
            .run(move || short.play(SHORT_RUN_TICKS))
            .await?
        {
            return Ok(run);
        }
        let run = self
            .queues
            .long_replays
            .run(sender, move || replay.play(MAX_RUN_TICKS));
        (run.await?).ok_or_else(|| Error::internal("a tape is longer than any can be"))
    }
}

struct ReplayJob {
    claim: Arc<Claim>,
    played: BoardCourse,
    built_in_routes: Arc<BuiltInRoutes>,
    /// The track that the course plays the same as.
    track: Option<CatalogEntry>,
    /// The track that the run was posted for.
    named_track: Option<TrackId>,
    published_routes: Vec<(String, Option<String>)>,
}

impl ReplayJob {
    /// None if the run is still going after `max_ticks`.
    fn play(&self, max_ticks: u32) -> Result<Option<Submission>> {
        let course = &self.played.course;
        let mut tape = self.claim.recording.tape.clone();
        tape.truncate(max_ticks);
        // A party run that needed no help is stored as the ordinary race that it is.
        let as_claimed = match (self.claim.recording.spec.mode, course) {
            (Mode::Party, Course::Level(level)) => Course::party(level.clone()),
            _ => course.clone(),
        };
        let run = Run::replay(as_claimed, &tape);
        if !run.is_over() && tape.ticks() < self.claim.recording.tape.ticks() {
            return Ok(None);
        }
        let result = conclude(&run, &mut tape)?;
        let recording = Recording {
            spec: self.played.spec(),
            tape,
        };
        let mut submission = Submission {
            board: Some(self.played.version()),
            track: self.named_track.map(|track| track_record(track, course)),
            result,
            ..describe(&self.claim, self.played.name.clone(), &recording)
        };
        if let Some(fingerprint) = &submission.fingerprint {
            let signature = Signature::record(course.clone(), &recording.tape);
            let published: Vec<_> = (self.published_routes.iter())
                .map(|(keys, fingerprint)| KnownRoute::published(course, keys, fingerprint.clone()))
                .collect();
            submission.copied_route = self.built_in_routes.rejection(
                course,
                self.track.as_ref(),
                &published,
                fingerprint,
                &signature,
            );
            submission.signature = Some(signature).filter(Signature::is_distinctive);
        }
        Ok(Some(submission))
    }
}

fn track_record(track: TrackId, course: &Course) -> TrackRecord {
    let today = clock::today();
    let mut recent_days = today.saturating_sub(DAILY_TRACK_LATE_DAYS)..=today + 1;
    TrackRecord {
        text: course
            .levels()
            .iter()
            .map(|level| level.to_text())
            .collect(),
        is_daily: recent_days.any(|day| TrackId::of_day(day) == track),
    }
}

/// The result of a replayed run, if it has one. Cuts its keys off where it ended.
pub fn conclude(run: &Run, tape: &mut Tape) -> Result<RunResult> {
    tape.truncate(run.tick());
    RunResult::of(run).map_err(Error::invalid)
}

/// All that can be said without replaying, which is how an unranked run is kept.
fn describe(claim: &Claim, course: String, recording: &Recording) -> Submission {
    Submission {
        id: identity::run_id(claim.sender.player, &recording.spec, &recording.tape),
        player: claim.sender.player,
        naming: claim.naming.clone(),
        course,
        board: None,
        track: None,
        fingerprint: identity::fingerprint(&recording.spec, &recording.tape),
        signature: None,
        copied_route: None,
        result: RunResult::default(),
        live: claim.live,
        share: claim.share,
        keys: recording.to_string(),
    }
}
