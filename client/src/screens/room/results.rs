//! After a race: its results, the cup's standings, and at the end a podium.

use std::rc::Rc;

use flagrush_shared::prediction::{Field, Session};
use flagrush_shared::protocol::{Feat, Member, Request, View};

use super::RoomScreen;
use super::members;
use super::parts::any_change;
use crate::audio::Cue;
use crate::draw::pictures::{self, Icon};
use crate::ui::{self, El, el};

/// A member with their place.
type Placed<'a> = (u32, &'a Member);

fn by_race<'a>(view: &'a View, field: &Field) -> Vec<Placed<'a>> {
    let standings = field.standings().into_iter();
    standings
        .filter_map(|(seat, place)| Some((place, view.member(seat)?)))
        .collect()
}

fn by_points(view: &View) -> Vec<Placed<'_>> {
    let mut table: Vec<Placed> = Vec::new();
    for member in view
        .members
        .iter()
        .filter(|member| member.points > 0 || !member.sits_out)
    {
        let place = view.cup_place(member);
        table.insert(
            table.partition_point(|other| other.0 <= place),
            (place, member),
        );
    }
    table
}

fn figure(classes: &str, text: &str) -> El {
    el("span", "pixel").class(classes).text(text)
}

impl RoomScreen {
    pub(super) fn results(self: &Rc<Self>, session: &Session) -> El {
        let view = &session.view;
        self.app.audio.cue(if view.is_last_round() {
            Cue::Podium
        } else {
            Cue::Cleared
        });
        let name = view
            .rounds
            .get(usize::from(view.round))
            .map_or("", |round| &round.name);
        let round = view.is_cup().then(|| {
            figure(
                "muted",
                &format!("Race {} of {}", view.round + 1, view.rounds.len()),
            )
        });
        let header = el("header", "").children(vec![
            el("h1", "").text("Results"),
            el("div", "occasion").child(ui::name(name)).maybe(round),
            self.leave_button().class("small"),
        ]);
        let table = |class, title, draw| {
            let heading = view.is_cup().then(|| ui::heading(title));
            let list = el("div", "scroller")
                .attr("tabindex", "0")
                .attr("role", "region")
                .label(title)
                .child(self.part(any_change, draw));
            el("div", "stack").class(class).maybe(heading).child(list)
        };
        let tables = el("div", "tables")
            .child(table("race-table", "This race", Self::race_table))
            .maybe(
                view.is_cup()
                    .then(|| table("cup-table", "Standings", Self::cup_table)),
            );
        let has_receipt = |screen: &Self, _: &Session| screen.receipt.borrow().is_some().into();
        let receipt = self.part(has_receipt, |screen, _| {
            Some(screen.receipt.borrow().as_ref()?.el(screen.app))
        });
        let body = el("div", "page-body")
            .maybe(self.podium(session))
            .child(tables)
            .child(receipt)
            .maybe(self.notice_once());
        let change = self.part(
            |_, session| session.is_host().into(),
            |screen, session| {
                let may_change = session.is_host() && session.view.is_last_round();
                may_change.then(|| {
                    screen
                        .request_button("Change course", Request::BackToLobby)
                        .class("small")
                })
            },
        );
        let extras = el("div", "row").child(self.emote_buttons()).child(change);
        let footer = el("footer", "").child(extras).child(self.starter());
        el("section", "page room-results")
            .class_if(view.is_cup(), "wide")
            .children(vec![header, body, footer])
    }

    fn table(
        &self,
        session: &Session,
        rows: &[Placed],
        figures: &dyn Fn(&Member) -> Vec<El>,
    ) -> El {
        let row = |&(place, member): &Placed| {
            let row = el("li", "").class_if(session.seat == Some(member.seat), "own");
            let place = figure("ordinal", &ui::ordinal(place)).class_if(place == 1, "gold");
            row.child(place)
                .child(self.racer_tag(session, member))
                .children(figures(member))
        };
        el("ol", "roster").children(rows.iter().map(row).collect())
    }

    fn race_table(self: &Rc<Self>, session: &Session) -> Option<El> {
        let (view, field) = (&session.view, session.field.as_ref()?);
        let figures = |member: &Member| {
            let Some(verdict) = field.verdict(member.seat) else {
                return Vec::new();
            };
            let mut figures = vec![figure("feat", &members::feat(verdict.feat))];
            if let Feat::Survived { score, .. } = verdict.feat {
                figures.insert(0, figure("points muted", &format!("Score {score}")));
            }
            figures.extend(
                view.is_cup()
                    .then(|| figure("points good", &format!("+{}", verdict.points))),
            );
            figures
        };
        Some(self.table(session, &by_race(view, field), &figures))
    }

    fn cup_table(self: &Rc<Self>, session: &Session) -> Option<El> {
        let points = |member: &Member| vec![figure("points gold", &member.points.to_string())];
        Some(self.table(session, &by_points(&session.view), &points))
    }

    /// The first three of the cup, or of a single race.
    fn podium(&self, session: &Session) -> Option<El> {
        let (view, field) = (&session.view, session.field.as_ref()?);
        let order = if view.is_cup() {
            by_points(view)
        } else {
            by_race(view, field)
        };
        let step = |&(place, member): &Placed| {
            el("li", "")
                .attr("value", &place.to_string())
                .children(vec![
                    ui::name(&member.name),
                    ui::picture(pictures::portrait(member.look), "portrait"),
                    el("b", "pixel")
                        .maybe((place == 1).then(|| ui::icon(Icon::Trophy)))
                        .text(&ui::ordinal(place)),
                ])
        };
        let is_due = view.is_last_round() && order.len() > 1;
        is_due.then(|| {
            el("ol", "podium")
                .label("Podium")
                .children(order.iter().take(3).map(step).collect())
        })
    }
}
