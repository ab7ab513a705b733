//! The progress strip: the whole field between the start and the flagpole.

use flagrush_shared::prediction::{Field, Session};
use flagrush_shared::protocol::SeatId;
use web_sys::HtmlElement;

use super::members::token;
use crate::draw::pictures::Icon;
use crate::ui::{self, El, Slot, el};

/// A crowd's markers move in groups of this many, in turn.
const MOST_MOVES: usize = 32;

#[derive(Default)]
pub struct Strip {
    slot: Slot,
    markers: Vec<Marker>,
    followed: Option<SeatId>,
    /// Which group of markers moves next.
    turn: usize,
}

struct Marker {
    seat: SeatId,
    node: HtmlElement,
    permille: u32,
}

impl Strip {
    pub fn el(&self) -> El {
        self.slot.el()
    }

    pub fn update(&mut self, session: &Session, field: &Field, followed: SeatId) {
        let seats = field.racers().map(|racer| racer.lane().seat());
        if self.followed.replace(followed) != Some(followed)
            || !seats.eq(self.markers.iter().map(|marker| marker.seat))
        {
            self.rebuild(session, field, followed);
        }
        self.turn = (self.turn + 1) % self.markers.len().div_ceil(MOST_MOVES).max(1);
        for (index, (marker, racer)) in self.markers.iter_mut().zip(field.racers()).enumerate() {
            if index / MOST_MOVES != self.turn && marker.seat != followed {
                continue;
            }
            let permille = racer.lane().run().progress_permille();
            if std::mem::replace(&mut marker.permille, permille) != permille {
                let _ = marker
                    .node
                    .style()
                    .set_property("left", &format!("{}.{}%", permille / 10, permille % 10));
            }
        }
    }

    fn rebuild(&mut self, session: &Session, field: &Field, followed: SeatId) {
        let mut track = el("div", "strip-track");
        self.markers.clear();
        for seat in field.racers().map(|racer| racer.lane().seat()) {
            let is_followed = seat == followed;
            let marker = (session.view.member(seat))
                .map_or_else(|| el("i", ""), |member| token(session, member, is_followed));
            let marker = marker.class_if(is_followed, "followed");
            self.markers.push(Marker {
                seat,
                node: marker.node(),
                permille: u32::MAX,
            });
            track = track.child(marker);
        }
        self.slot.set(
            el("div", "strip")
                .attr("aria-hidden", "true")
                .child(track)
                .child(ui::icon(Icon::Flag)),
        );
    }
}
