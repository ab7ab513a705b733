//! The places at the moment.

use flagrush_shared::prediction::RaceState;
use flagrush_shared::protocol::{Format, SeatId};

use crate::room::RoomClient;
use crate::screens::room::members::{RacerTag, result_text, short_gap};
use crate::ui::{self, El, el};

/// The list shows this many leaders, and the followed racer.
const LEADERS: usize = 4;

#[derive(PartialEq)]
pub struct LiveStanding {
    place: Option<u32>,
    tag: RacerTag,
    /// Their result or, while they run, their gap to the followed racer.
    figure: String,
    has_result: bool,
}

impl LiveStanding {
    fn of(room: &RoomClient, race: &RaceState, (seat, place): (SeatId, u32)) -> Option<Self> {
        let racer = race.racer(seat)?;
        let result = race.visible_placement(racer).map(|it| it.result);
        let other = room
            .followed()
            .filter(|it| it.timeline().seat() != seat && race.info.format == Format::Race);
        let gap = other
            .and_then(|followed| race.gap_ms(racer, followed))
            .map(short_gap);
        Some(Self {
            place: (result.is_some() || race.info.format == Format::Race).then_some(place),
            tag: RacerTag::of(room, room.session.view.member(seat)?),
            figure: gap.or(result.map(result_text)).unwrap_or_default(),
            has_result: result.is_some(),
        })
    }
}

fn followed_seat(room: &RoomClient) -> Option<SeatId> {
    room.followed().map(|racer| racer.timeline().seat())
}

/// The followed racer's place, or how many are left in. `order` is the race's standings.
pub fn headline(room: &RoomClient, race: &RaceState, order: &[(SeatId, u32)]) -> String {
    if race.info.format == Format::LastOneStanding {
        let left = race
            .racers()
            .filter(|it| race.visible_placement(it).is_none());
        return format!("{} left", left.count().max(1));
    }
    let followed = followed_seat(room).filter(|_| race.since_go > 0);
    let standing = order.iter().find(|it| Some(it.0) == followed);
    let place = standing.and_then(|&it| LiveStanding::of(room, race, it)?.place);
    format!("{}/{}", place.map_or("-".into(), ui::ordinal), order.len())
}

pub fn leaders(room: &RoomClient, race: &RaceState, order: &[(SeatId, u32)]) -> Vec<LiveStanding> {
    let followed = followed_seat(room);
    let shown = (order.iter().enumerate())
        .filter(|&(index, &(seat, _))| index < LEADERS || Some(seat) == followed);
    (shown.filter_map(|(_, &standing)| LiveStanding::of(room, race, standing))).collect()
}

pub fn list(standings: &[LiveStanding]) -> El {
    let row = |standing: &LiveStanding| {
        let place = standing.place.map_or("-".into(), |place| place.to_string());
        standing.tag.row().children(vec![
            el("b", "pixel").text(&place),
            standing.tag.el(),
            el("span", "pixel")
                .class_if(standing.has_result, "gold")
                .text(&standing.figure),
        ])
    };
    el("ol", "live-standings")
        .label("Standings")
        .children(standings.iter().map(row).collect())
}
