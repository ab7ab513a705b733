//! Playing the draft, or watching the bot play it. Nothing here reaches a board.

use std::rc::Rc;
use std::sync::Arc;

use flagrush_shared::course::Course;
use flagrush_shared::level::{Level, PX, ROWS, column_at, row_at};
use flagrush_shared::run::Run;

use super::Studio;
use super::actions::Action;
use crate::app::{App, Playtest};
use crate::audio::Music;
use crate::editor::{TILE_PX, standing_place};
use crate::platform::clock::Frame;
use crate::play::Arena;
use crate::ui::{self, el};

/// Who plays, and from where.
#[derive(Clone, Copy, PartialEq)]
pub enum Entry {
    Start,
    InView,
    Bot,
}

pub struct Trial {
    arena: Arena,
    entry: Entry,
    /// The run as it began.
    first: Run,
}

impl Trial {
    pub fn playtest(&self) -> Playtest {
        Playtest::of("editor-play", &self.arena.take().run)
    }

    pub fn is_steered(&self) -> bool {
        self.entry != Entry::Bot
    }

    pub fn retry(&self) {
        self.arena.restart(self.first.clone());
    }

    /// Plays a frame, and gives whether the trial is over.
    fn frame(&self, app: &App, mut frame: Frame) -> bool {
        // As in a time trial, the clock waits for the first key.
        if self.is_steered() && self.arena.take().run.tick() == 0 && !app.input.is_active() {
            frame.ticks = 0;
        }
        self.arena.frame(frame);
        let is_back_from_death = |run: &Run| run.deaths() > 0 && !run.racer().is_dead();
        // Whoever is trying out one jump wants that jump again, and not the last checkpoint.
        if self.entry == Entry::InView && is_back_from_death(&self.arena.take().run) {
            self.retry();
        }
        self.arena.take().is_over()
    }
}

impl Studio {
    pub(super) fn is_on_trial(&self) -> bool {
        self.trial.borrow().is_some()
    }

    pub(super) fn begin_trial(self: &Rc<Self>, mut entry: Entry) {
        let review = self.review.borrow();
        let keys = review
            .route()
            .filter(|_| entry == Entry::Bot)
            .map(|route| route.keys.clone());
        let level = review
            .level()
            .filter(|_| entry != Entry::Bot || keys.is_some())
            .cloned();
        drop(review);
        let Some(level) = level else {
            return self.show_findings();
        };
        let placed = self.run_in_view(&level).filter(|_| entry == Entry::InView);
        if entry == Entry::InView && placed.is_none() {
            entry = Entry::Start;
        }
        let first = placed.unwrap_or_else(|| Run::race(level));

        let arena = Arena::new(self.app, first.clone(), keys, None);
        let edit = self
            .button("Edit", Action::Play)
            .class("teal back-to-edit")
            .child(el("kbd", "for-keyboard").text("P"));
        self.layout.table.set_hidden(true);
        self.layout.trial.set(
            el("div", "slot")
                .child(arena.el())
                .child(edit.attr("tabindex", "-1").label("Edit")),
        );
        self.trial.replace(Some(Trial {
            arena,
            entry,
            first,
        }));
    }

    /// A run from the footing nearest the cursor. None if the start is in view, or no footing is.
    fn run_in_view(&self, level: &Arc<Level>) -> Option<Run> {
        let (viewport, editor) = (self.viewport.get(), self.editor.borrow());
        let (area, cursor) = (editor.area(), self.cursor.get());
        if area.index == 0 && viewport.shows_column(column_at(level.start.0)) {
            return None;
        }
        let near = if viewport.shows_column(cursor.0) {
            cursor
        } else {
            viewport.spot_at(viewport.middle_css())
        };
        let end_column = if area.index == 0 {
            level.gate_column().unwrap_or(level.pole_column)
        } else {
            i32::MAX
        };
        let (column, row) =
            standing_place(area, near, (viewport.width() / TILE_PX) as i32, end_column)?;
        let cell = area.cell(column, row);
        Some(Run::starting_at(
            Course::Level(level.clone()),
            cell.area,
            cell.x(),
            cell.y(),
        ))
    }

    pub(super) fn trial_frame(self: &Rc<Self>, frame: Frame) {
        if self
            .trial
            .borrow()
            .as_ref()
            .is_some_and(|trial| trial.frame(self.app, frame))
        {
            self.end_trial();
        }
    }

    pub(super) fn end_trial(self: &Rc<Self>) {
        self.layout.trial.clear();
        self.layout.table.set_hidden(false);
        let _ = self.canvas.focus();
        let Some(Trial { arena, entry, .. }) = self.trial.take() else {
            return;
        };
        self.app.audio.play_music(Music::Lobby);
        let take = arena.take();
        match take.run.time_ms() {
            Some(time_ms) if entry == Entry::Start => {
                self.review.borrow_mut().offer(&take.tape);
                ui::toast(&format!("You finished in {}", ui::time(time_ms)));
            }
            Some(_) => {}
            None => {
                let racer = take.run.racer();
                self.edit(&|editor| editor.show_area(racer.area.into()));
                self.cursor.set((
                    column_at(racer.body.x),
                    row_at(racer.body.y).clamp(0, ROWS as i32 - 1),
                ));
                if !self.viewport.get().shows_column(self.cursor.get().0) {
                    self.look(&|viewport| viewport.centre_on((racer.body.x / PX) as f64));
                }
            }
        }
    }
}
