//! The rows of the results: this race, and the standings.

use flagrush_shared::protocol::{Award, Member, Placement, RaceResult};
use flagrush_shared::traps::TrapScore;

use crate::draw::PodiumRacer;
use crate::room::{RoomClient, award_text};
use crate::screens::room::members::{RacerTag, result_text, short_gap};
use crate::screens::room::traps::{score_chips, score_of};
use crate::ui::{self, El, el};

#[derive(Clone, PartialEq)]
pub struct Standing {
    pub place: u32,
    pub tag: RacerTag,
    look: u8,
    placement: Option<Placement>,
    /// How long after the winner they crossed the line.
    gap_ms: Option<u32>,
    /// None where points do not add up.
    total: Option<u16>,
    /// The places that this race has moved them up the standings.
    rise: i32,
    trap_score: Option<TrapScore>,
    pub award: Option<Award>,
}

impl Standing {
    fn of(room: &RoomClient, member: &Member, place: u32) -> Self {
        let (view, race) = (&room.session.view, room.race());
        let placement_of = |member: &Member| race?.placement(member.seat);
        let before = |member: &Member| {
            member
                .points
                .saturating_sub(placement_of(member).map_or(0, |it| it.points.into()))
        };
        let own_before = before(member);
        let place_before = 1 + view
            .members
            .iter()
            .filter(|it| before(it) > own_before)
            .count() as i32;
        let winner_ms = race.and_then(|race| {
            race.placements
                .iter()
                .filter_map(|it| it.crossing_ms())
                .min()
        });
        let gap_ms = || Some(placement_of(member)?.crossing_ms()? - winner_ms?);
        Self {
            place,
            tag: RacerTag::of(room, member),
            look: member.look,
            placement: placement_of(member),
            gap_ms: gap_ms().filter(|&ms| ms > 0),
            total: view.keeps_points().then_some(member.points),
            rise: if view.round > 0 {
                place_before - view.cup_place(member) as i32
            } else {
                0
            },
            trap_score: score_of(room, member.seat),
            award: member.award,
        }
    }

    pub fn on_podium(&self) -> PodiumRacer {
        PodiumRacer {
            name: self.tag.name.clone(),
            look: self.look,
            place: self.place,
            is_own: self.tag.is_own,
        }
    }

    fn row(&self, after_name: Option<El>) -> El {
        let place = figure("ordinal", &ui::ordinal(self.place)).class_if(self.place == 1, "gold");
        self.tag
            .row()
            .child(place)
            .child(self.tag.el().maybe(after_name))
    }

    fn rise_el(&self) -> El {
        let (class, word) = match self.rise {
            0 => return el("span", "rise"),
            1.. => ("up good", "Up"),
            _ => ("down bad", "Down"),
        };
        let places = self.rise.unsigned_abs().to_string();
        figure("rise", &places)
            .class(class)
            .attr("role", "img")
            .label(&format!("{word} {places}"))
    }

    pub fn race_row(&self) -> El {
        let Some(Placement {
            result,
            points,
            gate_ms,
            ..
        }) = self.placement
        else {
            return self.row(None);
        };
        let aside = match result {
            RaceResult::Survived { score, .. } => format!("Score {score}"),
            _ if gate_ms > 0 => format!("gate {}", short_gap(gate_ms as i32)),
            _ => String::new(),
        };
        let gap = self.gap_ms.map(|ms| ui::gap(ms as i32)).unwrap_or_default();
        let row = (self.row(None).class_if(self.gap_ms.is_some(), "has-gap"))
            .child(el("span", "note aside").text(&aside))
            .child(figure("result", &result_text(result)))
            .child(figure("gap muted", &gap));
        match self.total {
            Some(total) => row.children(vec![
                self.trap_score
                    .map_or_else(|| figure("points good", &format!("+{points}")), score_chips),
                figure("points total gold", &total.to_string()),
                self.rise_el(),
            ]),
            None => row,
        }
    }

    pub fn cup_row(&self) -> El {
        let award = self.award.map(award_text).map(|(title, detail)| {
            el("span", "award")
                .child(el("b", "").text(title))
                .child(el("small", "").text(&detail))
        });
        (self.row(self.tag.cups_el()).maybe(award))
            .child(figure("points gold", &self.total.unwrap_or(0).to_string()))
            .child(self.rise_el())
    }
}

pub fn race_standings(room: &RoomClient) -> Vec<Standing> {
    let standing = |(seat, place)| Some(Standing::of(room, room.session.view.member(seat)?, place));
    let standings = room.race().map(|race| race.standings()).unwrap_or_default();
    standings.into_iter().filter_map(standing).collect()
}

pub fn cup_standings(room: &RoomClient) -> Vec<Standing> {
    let view = &room.session.view;
    let mut table: Vec<Standing> = Vec::new();
    for member in (view.members.iter()).filter(|it| it.points > 0 || !it.sits_out) {
        let place = view.cup_place(member);
        let index = table.partition_point(|other| other.place <= place);
        table.insert(index, Standing::of(room, member, place));
    }
    table
}

fn figure(classes: &str, text: &str) -> El {
    el("span", "pixel").class(classes).text(text)
}
