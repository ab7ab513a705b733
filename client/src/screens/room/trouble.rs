//! When there is no room to show: connecting, refused, or on a bad link.

use std::rc::Rc;

use flagrush_shared::prediction::{Health, Session};
use flagrush_shared::protocol::Refusal;

use super::RoomScreen;
use crate::app::{self, App, Screen};
use crate::platform::storage::Key;
use crate::platform::{device, window};
use crate::screens::title;
use crate::ui::{self, El, el};

/// The build that last reloaded itself to update.
const UPDATED_FROM: Key = Key {
    name: "updated-from",
    version: 1,
};

fn ways_on(app: &App) -> El {
    let new_room = app
        .link()
        .excuse()
        .is_none()
        .then(|| ui::link("Open a new room", "room"));
    ui::row(Vec::new())
        .maybe(new_room)
        .child(ui::link("Race bots", "bots"))
}

pub fn dead_end(app: &App, reason: &str) -> Rc<dyn Screen> {
    app::still(
        "refused",
        ui::page("Race friends", "", vec![ui::text(reason), ways_on(app)]),
    )
}

/// Reloads the page, unless this build has already tried that.
fn update_once(app: &App) {
    let build = device::root()
        .get_attribute("data-build")
        .unwrap_or_default();
    if app.storage.load::<String>(UPDATED_FROM).as_ref() != Some(&build)
        && app.storage.save(UPDATED_FROM, &build)
    {
        let _ = window().location().reload();
    }
}

impl RoomScreen {
    pub(super) fn connecting(&self) -> El {
        let stamp = |screen: &Self, session: &Session| {
            u32::from(session.has_failed) + screen.app.link() as u32 * 2
        };
        self.part(stamp, |screen, session| {
            let trouble = match (screen.app.link().excuse(), session.has_failed) {
                (_, false) => return Some(el("div", "banner connecting").text("Connecting...")),
                (Some(excuse), _) => excuse,
                (None, _) => "The room cannot be reached yet. If this lasts, a proxy or firewall may be blocking WebSockets.",
            };
            Some(ui::page("Race friends", "", vec![ui::text(trouble), ui::row(vec![ui::link("Race bots", "bots")])]))
        })
    }

    pub(super) fn refused(self: &Rc<Self>, refusal: Refusal) -> El {
        let again = |label| self.button(label, |screen| screen.app.go(&screen.app.address()));
        let first = match refusal {
            Refusal::Outdated => {
                update_once(self.app);
                Some(ui::button("Reload", || _ = window().location().reload()))
            }
            Refusal::CodeTaken => {
                self.app.go(&self.app.address());
                None
            }
            Refusal::Displaced => Some(again("Play here instead")),
            Refusal::NoSuchRoom => {
                Some(self.button("Type a code", |screen| title::ask_for_code(screen.app)))
            }
            Refusal::Kicked | Refusal::Idle | Refusal::Broken => None,
            _ => Some(again("Try again")),
        };
        let ways_on =
            ways_on(self.app).maybe(first.map(|button| button.class("primary").focused()));
        ui::page(
            "Race friends",
            "",
            vec![ui::text(refusal.reason()).attr("role", "alert"), ways_on],
        )
    }

    /// Says so while the link is poor or lost.
    pub(super) fn link_warning(&self) -> El {
        self.part(
            |screen, session| {
                screen
                    .link_trouble(session)
                    .map_or(0, |words| words.len() as u32)
            },
            |screen, session| {
                Some(
                    el("p", "link-warning")
                        .attr("role", "alert")
                        .text(screen.link_trouble(session)?),
                )
            },
        )
    }

    fn link_trouble(&self, session: &Session) -> Option<&'static str> {
        session.field.as_ref()?;
        match (
            session.refusal,
            session.health(self.wire.borrow().time(self.pumped_ms.get())),
        ) {
            (Some(Refusal::ServerStopping), _) => {
                Some("The server has stopped. The room will start afresh when it is back.")
            }
            (Some(refusal), _) if !refusal.is_temporary() => None,
            (_, Health::Lost) => Some("Connection lost. Reconnecting..."),
            (_, Health::Poor) => Some("Poor connection"),
            (_, Health::Good) => None,
        }
    }
}
