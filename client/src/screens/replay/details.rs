//! Whose run a replay is, and the ways to race and share it.

use std::rc::Rc;

use flagrush_shared::board::BoardName;
use flagrush_shared::level::{Catalog, Level};
use flagrush_shared::protocol::api::StoredRun;

use crate::platform::http::{RequestError, escape};
use crate::services::Api;
use crate::ui::{self, El, Slot, el};
use crate::widgets::{self, board_text};

pub struct RunDetails {
    pub api: &'static Api,
    pub id: String,
    pub board: BoardName,
    pub stored: StoredRun,
}

impl RunDetails {
    /// `first_level` is as it was when the run was played.
    pub fn credit(&self, catalog: &Catalog, first_level: Option<&Level>) -> El {
        let stored = &self.stored;
        let result = board_text::result_on(&self.board, stored.time_ms, stored.score);
        let who = ui::row(vec![
            widgets::player_label(&stored.name, &stored.tag),
            el("span", "pixel gold").text(&result),
        ]);
        let board_title = board_text::title(&self.board, catalog);
        let title = match (catalog.get(&stored.level), first_level) {
            (Some(current), Some(level)) if current.level.version != level.version => {
                format!("{board_title} (older version)")
            }
            (None, Some(level)) if !self.board.is_scored() && !level.name.is_empty() => {
                level.name.clone()
            }
            _ => board_title,
        };
        el("div", "replay-credit")
            .child(who.maybe(stored.live.then(widgets::live_mark)))
            .child(el("bdi", "note").text(&title))
    }

    pub fn links(self: &Rc<Self>) -> El {
        let details = self.clone();
        el("div", "replay-actions")
            .child(ui::link("Back", &board_text::board_address(&self.board)).class("small back"))
            .child(ui::button("Share", move || details.share()).class("small"))
            .maybe(
                self.race_address()
                    .map(|address| ui::link("Race it", &address).class("small primary")),
            )
    }

    fn race_address(&self) -> Option<String> {
        board_text::race_address(&self.board, &self.id, self.api.today())
    }

    fn share(&self) {
        let to_watch = self.api.shareable(&board_text::watch_address(&self.id));
        let to_race = self
            .race_address()
            .map(|address| self.api.shareable(&address));
        let title = format!("{}'s run in Flagrush", self.stored.name);
        let field = |label, send, link: &str| {
            let share = ui::share_button("Send", &title, link).map(|button| button.label(send));
            ui::copy_field(label, link)
                .class("replay-link")
                .maybe(share)
        };
        let mut content = vec![field("Link to watch", "Send the link to watch", &to_watch)];
        content.extend(to_race.map(|link| field("Link to race", "Send the link to race", &link)));
        content.extend(widgets::local_link_warning(&to_watch));
        let lifetime = Slot::default();
        content.push(lifetime.el());
        let (board, keys) = (self.stored.level.clone(), self.stored.keys.clone());
        content.push(ui::button("Download keys file", move || {
            widgets::download_keys(&board, &keys)
        }));
        ui::dialog("Share this run", content);

        // Unless it is shared, a run is deleted once its player has beaten it.
        let report = move |shared: Result<(), RequestError>| {
            lifetime.set(ui::note(&match shared {
                Ok(()) => "These links last, even once the run has been beaten.".into(),
                Err(error) => format!(
                    "These links last only until the run is beaten ({}).",
                    error.message().trim_end_matches('.')
                ),
            }));
        };
        let path = format!("api/runs/{}/share", escape(&self.id));
        self.api.send("POST", &path, &(), Box::new(report));
    }
}
