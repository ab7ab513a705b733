//! How members, their feats and their readiness are shown, in every layout.

use std::rc::Rc;

use flagrush_shared::prediction::Session;
use flagrush_shared::protocol::time::{Micros, SECOND};
use flagrush_shared::protocol::{Feat, Member, Phase, Request};
use flagrush_shared::sim::TICKS_PER_SECOND;

use super::RoomScreen;
use super::parts::mix;
use crate::draw::pictures::{self, Icon};
use crate::draw::{EMOTES, Look};
use crate::ui::{self, El, el};

/// Portraits would be a blur in a larger crowd, and each is a canvas to paint.
const MOST_PORTRAITS: usize = 16;

/// A member's portrait or, for a face in a crowd, just their colour.
pub fn token(session: &Session, member: &Member, stands_out: bool) -> El {
    if stands_out || session.view.members.len() <= MOST_PORTRAITS {
        ui::picture(pictures::portrait(member.look), "")
    } else {
        el("i", "").style("background", Look::numbered(member.look).css)
    }
}

pub fn feat(feat: Feat) -> String {
    match feat {
        Feat::Finished { time_ms } => ui::time(time_ms),
        Feat::Stopped { permille } => format!("Got {}%", permille / 10),
        Feat::Survived { ticks, .. } => ui::time(ticks * 1000 / TICKS_PER_SECOND),
    }
}

/// Rounded up, so that a countdown ends on 1.
pub fn whole_seconds(span: Micros) -> u32 {
    ((span.max(0) + SECOND - 1) / SECOND) as u32
}

/// An icon that screen readers name.
pub fn badge(icon: Icon, label: &str) -> El {
    el("span", "badge")
        .attr("role", "img")
        .attr("title", label)
        .label(label)
        .child(ui::icon(icon))
}

/// Those whom the next race is waiting for.
fn dawdlers(session: &Session) -> u32 {
    session
        .view
        .members
        .iter()
        .filter(|member| member.has_a_say() && !member.ready)
        .count() as u32
}

impl RoomScreen {
    /// A portrait and a name, with a bot marked as one.
    pub(super) fn racer_tag(&self, session: &Session, member: &Member) -> El {
        let picture = match self.emote_of(member.seat) {
            Some(emote) => ui::picture(pictures::emote(emote), "icon"),
            None => token(session, member, session.seat == Some(member.seat)).class("icon"),
        };
        let bot = member.bot.map(|_| badge(Icon::Bot, "Bot"));
        el("span", "racer")
            .child(picture)
            .child(ui::name(&member.name))
            .maybe(bot)
    }

    pub(super) fn emote_buttons(self: &Rc<Self>) -> El {
        let button = |(emote, label): (u8, &str)| {
            let button = self
                .request_button("", Request::Emote(emote))
                .class("small")
                .label(label);
            button
                .attr("title", &format!("{label} ({})", emote + 1))
                .child(ui::picture(pictures::emote(emote), "icon"))
        };
        el("div", "emotes")
            .attr("role", "group")
            .label("Emotes")
            .children((0..).zip(EMOTES).map(button).collect())
    }

    /// "Ready", the host's way to start without everyone, and what is being waited for.
    pub(super) fn starter(&self) -> El {
        let buttons = self.part(
            |_, session| {
                let me = session
                    .me()
                    .map_or(0, |me| u32::from(me.ready) | u32::from(me.sits_out) << 1);
                mix(me, may_force_start(session).into())
            },
            |screen, session| {
                let me = session.me()?;
                let ready = screen
                    .button("Ready", Self::toggle_ready)
                    .class("primary ready")
                    .focused();
                let ready = ready.attr("aria-pressed", if me.ready { "true" } else { "false" });
                let ready = ready
                    .label("Ready")
                    .child(el("kbd", "for-keyboard").text("Enter"));
                let start = may_force_start(session).then(|| {
                    screen
                        .request_button("Start now", Request::Start)
                        .class("coral")
                });
                Some(
                    el("div", "row")
                        .maybe((!me.sits_out).then_some(ready))
                        .maybe(start),
                )
            },
        );
        let status = self.part(
            |screen, session| {
                mix(
                    screen.changes.get(),
                    screen.seconds_to_start(session).unwrap_or(0),
                )
            },
            |screen, session| Some(el("p", "pixel").text(&screen.waiting_for(session))),
        );
        el("div", "starter").child(status).child(buttons)
    }

    fn seconds_to_start(&self, session: &Session) -> Option<u32> {
        let now = session.room_time(self.wire.borrow().time(self.pumped_ms.get()))?;
        Some(whole_seconds(session.view.deadline? - now))
    }

    fn waiting_for(&self, session: &Session) -> String {
        let view = &session.view;
        let is_ready = session.me().is_some_and(|me| me.ready || me.sits_out);
        match (self.seconds_to_start(session), dawdlers(session)) {
            (Some(seconds), _) if !view.is_last_round() && view.phase == Phase::Results => {
                format!("Next race in {seconds}")
            }
            (Some(seconds), count) if is_ready => format!("Waiting {seconds} s for {count} more"),
            (Some(seconds), _) => format!("Starting in {seconds}"),
            (None, count) if is_ready && count > 0 => format!("Waiting for {count} more"),
            _ if view.phase == Phase::Results => if view.is_cup() {
                "Another cup?"
            } else {
                "Rematch?"
            }
            .into(),
            _ if view.members.len() == 1 && self.code.is_some() => {
                "Invite a friend, or add a bot".into()
            }
            _ => "Starts when all are ready".into(),
        }
    }
}

/// The host can, unless their own "Ready" would do the same.
fn may_force_start(session: &Session) -> bool {
    let Some(me) = session.me().filter(|_| session.is_host()) else {
        return false;
    };
    me.sits_out || dawdlers(session) > u32::from(!me.ready)
}
