//! The big words of a race: 3, 2, 1, GO, and the player's place at the end.

use std::rc::Rc;

use flagrush_shared::prediction::Session;
use flagrush_shared::protocol::time::MILLISECOND;
use flagrush_shared::protocol::{Feat, Format, Verdict};

use super::members::{self, whole_seconds};
use super::{RoomScreen, scene};
use crate::audio::Cue;
use crate::play;
use crate::ui::{self, El, el};

const GO_MS: i64 = 700;

/// 4 or more while the course is introduced, then 3, 2, 1, and 0 for GO; none after that.
pub fn count(session: &Session) -> Option<u32> {
    let since_go = session.field.as_ref()?.since_go;
    (since_go < GO_MS * MILLISECOND).then(|| whole_seconds(-since_go))
}

/// The count and GO are looked at on every frame, so that they show at the same instant for all.
pub fn is_counting_down(session: &Session) -> bool {
    count(session).is_some()
}

impl RoomScreen {
    pub(super) fn countdown(self: &Rc<Self>, session: &Session) -> Option<El> {
        let (count, field, view) = (count(session)?, session.field.as_ref()?, &session.view);
        let banner = el("div", "banner countdown").attr("role", "status");
        if count == 0 {
            self.app.audio.cue(Cue::Go);
            return Some(banner.child(el("strong", "go").text("GO!")));
        }
        let occasion = match field.info.format {
            _ if view.is_cup() && view.is_last_round() => "The final: double points".into(),
            _ if view.is_cup() => format!("Race {} of {}", view.round + 1, view.rounds.len()),
            Format::TimeAttack => "Time attack: your best try counts".into(),
            _ => String::new(),
        };
        let number = (count <= 3).then(|| {
            self.app.audio.cue(Cue::Count);
            count.to_string()
        });
        Some(
            banner
                .children(vec![
                    el("p", "").text(&occasion),
                    ui::heading(&view.rounds.get(usize::from(view.round))?.name),
                    el("strong", "").text(&number.unwrap_or_default()),
                ])
                .maybe(
                    field
                        .own()
                        .map(|own| play::hints(self.app, own.lane().run())),
                ),
        )
    }

    /// The room's word on the player's run, while the camera is still at its end.
    fn own_verdict(session: &Session) -> Option<Verdict> {
        let field = session
            .field
            .as_ref()
            .filter(|_| scene::is_racing(session))?;
        let run = field.own()?.lane().run();
        let is_this_run = |feat| {
            run.time_ms()
                .is_none_or(|time_ms| feat == Feat::Finished { time_ms })
        };
        field
            .verdict(session.seat?)
            .filter(|verdict| run.is_over() && is_this_run(verdict.feat))
    }

    pub(super) fn verdict_stamp(&self, session: &Session) -> u32 {
        Self::own_verdict(session).map_or(0, |verdict| 1 + u32::from(verdict.place.unwrap_or(0)))
    }

    pub(super) fn verdict_banner(self: &Rc<Self>, session: &Session) -> Option<El> {
        let verdict = Self::own_verdict(session)?;
        let headline = match (verdict.place, session.field.as_ref()?.info.format) {
            (Some(place), _) => format!("{} place", ui::ordinal(place.into())),
            (None, Format::TimeAttack) => "Your best".into(),
            (None, Format::LastOneStanding) => "Out".into(),
            (None, _) => "Finished".into(),
        };
        let banner = el("div", "banner finish").attr("role", "status");
        Some(
            banner
                .child(ui::heading(&headline))
                .child(ui::text(&members::feat(verdict.feat))),
        )
    }
}
