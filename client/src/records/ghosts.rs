//! Runs to race or watch: the player's bests, and any run that the server keeps.

use std::sync::Arc;

use flagrush_shared::course::{Course, Mode};
use flagrush_shared::keys::Tape;
use flagrush_shared::level::Level;
use flagrush_shared::protocol::api::{self, StoredRun};
use flagrush_shared::run::{Recording, Run};

use super::bests::{Best, course_key};
use super::{Board, shelf};
use crate::app::App;
use crate::platform::http::{self, Failure};
use crate::play::Ghost;

/// A stored run, with its course as that was when it was played.
pub struct Replay {
    pub stored: StoredRun,
    pub course: Course,
    pub recording: Recording,
}

type Reply<T> = Box<dyn FnOnce(Result<T, Failure>)>;

fn own_best(app: &App, course: &Course) -> Option<Best> {
    shelf::bests(app).get(&course_key(course)).cloned()
}

/// The player's best time in milliseconds on a level, or best score on any other course.
pub fn best(app: &App, course: &Course) -> Option<u32> {
    Some(own_best(app, course)?.figure)
}

/// The columns that the player's best endless run covered.
pub fn best_distance(app: &App, course: &Course) -> Option<u32> {
    Some(own_best(app, course)?.distance)
}

/// Finds a ghost on `course`: the stored run with that id, or else, at once, the player's best.
pub fn ghost(app: &'static App, course: &Course, run: Option<&str>, reply: Reply<Option<Ghost>>) {
    let key = course_key(course);
    let Some(run) = run else {
        // The best on the random courses was played on another of them.
        let tape = shelf::ghost(app, &key).filter(|_| key != "endless");
        return reply(Ok(tape.map(|tape| Ghost {
            name: "Your best".into(),
            tape,
        })));
    };
    let to_ghost = move |replay: Replay| {
        if course_key(&replay.course) != key {
            return Err(unplayable(
                "that run was played on another course, or on another version of this one",
            ));
        }
        Ok(Some(Ghost {
            name: replay.stored.name,
            tape: replay.recording.tape,
        }))
    };
    fetch_replay(
        app,
        run,
        Box::new(move |replay| reply(replay.and_then(to_ghost))),
    );
}

pub fn fetch_replay(app: &'static App, run: &str, reply: Reply<Replay>) {
    let read = |stored| {
        Replay::of(stored)
            .ok_or_else(|| unplayable("this version of the game cannot play that run"))
    };
    app.get(
        &format!("api/runs/{}", http::escape(run)),
        Box::new(move |stored| reply(stored.and_then(read))),
    );
}

fn unplayable(message: &str) -> Failure {
    Failure::invalid(message)
}

impl Replay {
    fn of(stored: StoredRun) -> Option<Replay> {
        let recording = Recording::parse(&stored.keys).ok()?;
        let mut levels = Vec::new();
        for text in &stored.texts {
            levels.push(Arc::new(Level::parse(text).ok()?));
        }
        let course = match (recording.spec.mode, levels.first()) {
            (Mode::Endless, _) => Course::Endless(recording.spec.seed),
            (_, None) => return None,
            (Mode::Race, Some(level)) => Course::Level(level.clone()),
            (Mode::Campaign, _) => Course::World(levels.into()),
        };
        recording.spec.check(&course).ok()?;
        Some(Replay {
            stored,
            course,
            recording,
        })
    }
}

/// Keeps a run that is over, if it is the player's best, and says whether it was.
pub(super) fn keep(app: &App, id: &str, run: &Run, tape: &Tape) -> bool {
    let lasting = match run.course() {
        Course::Endless(_) => course_key(run.course()) == "endless",
        _ => app
            .catalog()
            .get(id)
            .is_some_and(|entry| entry.world.is_some()),
    };
    Best::of(run, lasting)
        .is_some_and(|best| shelf::offer_best(app, &best, run.mode() != Mode::Race, tape))
}

/// Makes the player's row on a board their best here, if it was set elsewhere and is better.
pub fn adopt_best(app: &'static App, board: &Board, page: &api::Board) {
    let Some(own) = page.around.iter().find(|entry| entry.you) else {
        return;
    };
    let key = if matches!(board, Board::Daily(_)) {
        board.to_string()
    } else {
        page.version.clone()
    };
    let scored = board.is_scored();
    let figure = board.figure(own.time_ms, own.score);
    if shelf::bests(app)
        .get(&key)
        .is_some_and(|best| !best.loses_to(figure, own.coins, scored))
    {
        return;
    }
    let adopt = move |replay: Result<Replay, Failure>| {
        if let Ok(Replay {
            course,
            recording: Recording { spec, tape },
            ..
        }) = replay
            && keep(app, &spec.level, &Run::replay(course, &tape), &tape)
        {
            shelf::announce();
        }
    };
    fetch_replay(app, &own.run, Box::new(adopt));
}
