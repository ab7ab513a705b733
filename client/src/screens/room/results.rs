//! After a race: its results, the cup's standings, and at the end a podium.

use flagrush_shared::protocol::{ClientMessage, Member, Placement, RaceResult, RoundStatus};

use super::actions::{ActionQueue, RoomAction};
use super::members::{RacerTag, emote_buttons, result_text};
use super::start_bar::StartBar;
use super::view::PhaseView;
use crate::draw::pictures::{self, Icon};
use crate::records::{Receipt, Records};
use crate::room::{RoomClient, correction_note};
use crate::ui::{self, El, Live, el};
use crate::widgets;

const LEVEL_REMOVED: &str =
    "This level has been removed from the server. Places count here, but times reach no board.";

pub struct ResultsView {
    records: &'static Records,
    actions: ActionQueue,
    has_notice: bool,
    course_name: String,
    /// Such as "Race 2 of 5". None outside a cup.
    round: Option<String>,
    /// The first three, if this was the last race.
    podium: Vec<Standing>,
    race_table: Live<Vec<Standing>>,
    cup_table: Live<Vec<Standing>>,
    notes: Live<Vec<String>>,
    receipt: Live<Receipt>,
    change_course: Live<()>,
    start_bar: StartBar,
}

#[derive(Clone, PartialEq)]
struct Standing {
    place: u32,
    tag: RacerTag,
    look: u8,
    placement: Option<Placement>,
    cup_points: u16,
}

impl Standing {
    fn of(room: &RoomClient, member: &Member, place: u32) -> Self {
        Self {
            place,
            tag: RacerTag::of(room, member),
            look: member.look,
            placement: room.race().and_then(|race| race.placement(member.seat)),
            cup_points: member.points,
        }
    }

    fn row(&self) -> El {
        let place = figure("ordinal", &ui::ordinal(self.place)).class_if(self.place == 1, "gold");
        self.tag.row().child(place).child(self.tag.el())
    }

    fn race_row(&self, is_cup: bool) -> El {
        let Some(Placement { result, points, .. }) = self.placement else {
            return self.row();
        };
        let score = match result {
            RaceResult::Survived { score, .. } => Some(format!("Score {score}")),
            _ => None,
        };
        self.row()
            .maybe(score.map(|score| figure("points muted", &score)))
            .child(figure("result", &result_text(result)))
            .maybe(is_cup.then(|| figure("points good", &format!("+{points}"))))
    }

    fn cup_row(&self) -> El {
        (self.row()).child(figure("points gold", &self.cup_points.to_string()))
    }

    fn podium_step(&self) -> El {
        let trophy = (self.place == 1).then(|| ui::icon(Icon::Trophy));
        el("li", "")
            .attr("value", &self.place.to_string())
            .child(ui::name(&self.tag.name))
            .child(ui::picture(pictures::portrait(self.look), "portrait"))
            .child(
                el("b", "pixel")
                    .maybe(trophy)
                    .text(&ui::ordinal(self.place)),
            )
    }
}

fn race_standings(room: &RoomClient) -> Vec<Standing> {
    let standing = |(seat, place)| Some(Standing::of(room, room.session.view.member(seat)?, place));
    let standings = room.race().map(|race| race.standings()).unwrap_or_default();
    standings.into_iter().filter_map(standing).collect()
}

fn cup_standings(room: &RoomClient) -> Vec<Standing> {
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

impl ResultsView {
    /// With `has_notice`, it says that finishes are public.
    pub fn new(
        records: &'static Records,
        actions: &ActionQueue,
        room: &RoomClient,
        has_notice: bool,
    ) -> Self {
        let view = &room.session.view;
        let mut podium = match (view.is_last_round(), view.is_cup()) {
            (false, _) => Vec::new(),
            (true, true) => cup_standings(room),
            (true, false) => race_standings(room),
        };
        podium.truncate(3);
        let round = || format!("Race {} of {}", view.round + 1, view.rounds.len());
        Self {
            records,
            actions: actions.clone(),
            has_notice,
            course_name: (view.current_round()).map_or_else(String::new, |it| it.name.clone()),
            round: view.is_cup().then(round),
            podium,
            race_table: Live::default(),
            cup_table: Live::default(),
            notes: Live::default(),
            receipt: Live::default(),
            change_course: Live::default(),
            start_bar: StartBar::new(actions, false),
        }
    }

    fn is_cup(&self) -> bool {
        self.round.is_some()
    }

    fn table(&self, class: &str, title: &str, rows: El) -> El {
        let list = el("div", "scroller")
            .attr("tabindex", "0")
            .attr("role", "region")
            .label(title);
        (el("div", "stack").class(class))
            .maybe(self.is_cup().then(|| ui::heading(title)))
            .child(list.child(rows))
    }
}

impl PhaseView for ResultsView {
    fn el(&self) -> El {
        let round = self.round.as_ref().map(|round| figure("muted", round));
        let header = el("header", "").children(vec![
            el("h1", "").text("Results"),
            (el("div", "occasion").child(ui::name(&self.course_name))).maybe(round),
            self.actions
                .button("Leave", RoomAction::Leave)
                .class("small"),
        ]);
        let podium = (self.podium.len() > 1).then(|| {
            let steps = self.podium.iter().map(Standing::podium_step).collect();
            el("ol", "podium").label("Podium").children(steps)
        });
        let cup_table = || self.table("cup-table", "Standings", self.cup_table.el());
        let tables = el("div", "tables")
            .child(self.table("race-table", "This race", self.race_table.el()))
            .maybe(self.is_cup().then(cup_table));
        let body = el("div", "page-body")
            .maybe(podium)
            .children(vec![tables, self.notes.el(), self.receipt.el()])
            .maybe((self.has_notice).then(|| widgets::posting_notice(self.records)));
        let extras = ui::row(vec![emote_buttons(&self.actions), self.change_course.el()]);
        let footer = el("footer", "").child(extras).child(self.start_bar.el());
        el("section", "page room-results")
            .class_if(self.is_cup(), "wide")
            .children(vec![header, body, footer])
    }

    fn refresh(&mut self, room: &RoomClient) {
        let view = &room.session.view;
        let list = |rows| el("ol", "roster").children(rows);
        self.race_table.show(race_standings(room), |table| {
            list(table.iter().map(|it| it.race_row(view.is_cup())).collect())
        });
        let cup = view.is_cup().then(|| cup_standings(room));
        (self.cup_table).show_some(cup, |it| list(it.iter().map(Standing::cup_row).collect()));

        let is_removed = (view.current_round()).is_some_and(|it| it.status == RoundStatus::Removed);
        let removed = is_removed.then(|| LEVEL_REMOVED.to_owned());
        let notes = removed.into_iter().chain(correction_note(room)).collect();
        self.notes.show(notes, |notes| {
            let note = |text: &String| ui::note(text).class("room-note").attr("role", "status");
            el("div", "slot").children(notes.iter().map(note).collect())
        });

        let may_change = room.session.is_host() && view.is_last_round();
        self.change_course
            .show_some(may_change.then_some(()), |()| {
                (self
                    .actions
                    .send_button("Change course", ClientMessage::BackToLobby))
                .class("small")
            });
        self.start_bar.refresh(room);
    }

    fn show_receipt(&self, receipt: Option<&Receipt>) {
        (self.receipt).show_some(receipt.cloned(), |it| widgets::receipt(self.records, it));
    }
}
