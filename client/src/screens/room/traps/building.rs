//! The building phase: the map, the close view, the cards, and the time left.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use flagrush_shared::traps::Piece;

use super::cards::DemoCanvas;
use super::map::CourseMap;
use super::pointer::CoursePointer;
use super::status::Status;
use super::{Someone, builder_marks, colour_of, overlay};
use crate::audio::Music;
use crate::draw::BuilderMark;
use crate::draw::pictures::Icon;
use crate::play::Presenter;
use crate::room::{Aim, BuildAction, RoomClient};
use crate::screens::room::actions::{ActionQueue, RoomAction};
use crate::screens::room::view::PhaseView;
use crate::services::Preferences;
use crate::ui::{self, El, Live, el};
use crate::widgets::hud::pause_button;

/// From here down the time left blinks.
const LAST_SECONDS: u32 = 5;

pub struct BuildingView {
    actions: ActionQueue,
    preferences: &'static Preferences,
    title: String,
    pointer: Rc<CoursePointer>,
    map: CourseMap,
    seconds_left: Live<u32>,
    builders: Live<Vec<(Someone, bool)>>,
    status: Live<Status>,
    /// The offer, and the card that is chosen.
    hand: Live<(Vec<Piece>, Option<Piece>)>,
    demos: RefCell<Vec<(Piece, DemoCanvas)>>,
    drawn_ms: Cell<f64>,
}

impl BuildingView {
    pub fn new(
        room: &RoomClient,
        actions: &ActionQueue,
        preferences: &'static Preferences,
    ) -> Self {
        let (view, course) = (&room.session.view, room.traps.course.as_ref());
        Self {
            actions: actions.clone(),
            preferences,
            title: format!("Race {} of {}", view.round + 1, view.rounds.len()),
            pointer: CoursePointer::new(actions),
            map: CourseMap::new(course.map_or(1, |course| course.area().columns.len())),
            seconds_left: Live::default(),
            builders: Live::default(),
            status: Live::default(),
            hand: Live::default(),
            demos: RefCell::default(),
            drawn_ms: Cell::default(),
        }
    }

    /// It never takes the focus from a click, or Enter and Space would press it again.
    fn button(&self, label: &str, action: BuildAction) -> El {
        (self.actions.button(label, RoomAction::Build(action)))
            .on("mousedown", |event| event.prevent_default())
    }

    fn show_hand(&self, room: &RoomClient, aim: Option<&Aim>) {
        let aim = aim.filter(|aim| aim.piece().is_some());
        let mut demos = self.demos.borrow_mut();
        let offer = aim.map_or(Vec::new(), |aim| aim.hand.offer.clone());
        if !demos.iter().map(|demo| demo.0).eq(offer.iter().copied()) {
            let look = room.session.me().map_or(0, |me| me.look);
            *demos = (offer
                .iter()
                .map(|&piece| (piece, DemoCanvas::new(piece, look))))
            .collect();
        }
        self.hand
            .show_some(aim.map(|aim| (offer, aim.piece())), |&(_, chosen)| {
                let card = |(index, (piece, demo)): (usize, &(Piece, DemoCanvas))| {
                    self.button("", BuildAction::Choose(index))
                        .class("trap-card")
                        .label(piece.name())
                        .attr(
                            "aria-pressed",
                            if chosen == Some(*piece) {
                                "true"
                            } else {
                                "false"
                            },
                        )
                        .child(demo.el())
                        .child(el("span", "").text(piece.name()))
                        .child(el("kbd", "for-keyboard").text(&(index + 1).to_string()))
                };
                let cards = el("div", "trap-cards")
                    .attr("role", "group")
                    .label("Pieces");
                el("div", "trap-hand").children(vec![
                    cards.children(demos.iter().enumerate().map(card).collect()),
                    el("div", "trap-buttons").children(vec![
                        self.button("Place", BuildAction::Place).class("primary"),
                        self.button("Skip", BuildAction::Pass).class("small"),
                    ]),
                ])
            });
    }

    fn draw_course(&self, room: &RoomClient, now_ms: f64) {
        let (Some(revealed), Some(race)) = (&room.traps.course, room.race()) else {
            return;
        };
        let aim = room.traps.aim.as_ref();
        let (course, site) = (
            aim.map_or(revealed, |aim| &aim.course),
            aim.and_then(Aim::site),
        );
        let colour = colour_of(room, room.session.seat.unwrap_or_default());
        let mut marks = builder_marks(room);
        let secret = aim.into_iter().flat_map(|aim| &aim.hand.placed);
        marks.extend(secret.map(|&placed| BuilderMark { placed, colour }));
        marks.retain(|mark| course.standing().any(|(_, placed)| placed == mark.placed));
        let mut preview = course.clone();
        if let Some(site) = site.filter(|site| site.piece != Piece::Eraser) {
            let _ = preview.place(site);
        }

        let middle = self
            .pointer
            .follow(aim, now_ms - self.drawn_ms.replace(now_ms));
        let context = &self
            .pointer
            .canvas
            .draw(preview.area(), &marks, middle, now_ms);
        overlay::shade_kept_clear(context, course);
        for (seat, trail) in &race.trails {
            overlay::trail(context, trail, colour_of(room, *seat));
        }
        if let (Some(site), Some(aim)) = (site, aim) {
            let erased = course
                .owner(site.column.into(), site.row.into())
                .filter(|_| site.piece == Piece::Eraser);
            let target = erased.map_or(site, |index| course.piece(index));
            let (is_refused, pulse) = (aim.problem().is_some(), (now_ms / 400.0) as u32 % 2);
            let colour = if is_refused {
                overlay::REFUSED
            } else {
                "#fff3df"
            };
            overlay::frame(context, target, 4.0 + 2.0 * f64::from(pulse), colour);
            if is_refused || erased.is_some() {
                overlay::cross(context, target, colour);
            }
        }
        self.map
            .show(course, &marks, site, self.pointer.canvas.span());
    }
}

impl PhaseView for BuildingView {
    fn el(&self) -> El {
        let actions = self.actions.clone();
        let header = el("header", "").children(vec![
            el("div", "trap-title")
                .child(ui::heading(&self.title))
                .child(self.seconds_left.el()),
            self.map.el(&self.pointer),
            pause_button(Box::new(move || actions.push(RoomAction::OpenDrawer))),
        ]);
        let status = el("div", "trap-status")
            .attr("role", "status")
            .child(self.status.el());
        let notes = el("div", "trap-notes").children(vec![status, self.builders.el()]);
        let close_view = el("div", "trap-view").children(vec![self.pointer.el(), notes]);
        el("section", "trap-building").children(vec![
            header,
            close_view,
            el("footer", "").child(self.hand.el()),
        ])
    }

    fn refresh(&mut self, room: &RoomClient) {
        self.seconds_left
            .show_some(room.seconds_to_start(), |&seconds| {
                el("div", "trap-clock")
                    .class_if(seconds <= LAST_SECONDS, "low")
                    .attr("role", "timer")
                    .child(ui::icon(Icon::Clock))
                    .text(&seconds.to_string())
            });
        let builders = room
            .session
            .view
            .traps
            .iter()
            .flat_map(|view| &view.builders);
        let builders = builders.map(|&(seat, left)| (Someone::at(room, seat), left == 0));
        self.builders.show(builders.collect(), |builders| {
            let row = |(builder, is_done): &(Someone, bool)| {
                el("li", "").class_if(*is_done, "done").child(builder.el())
            };
            el("ul", "trap-builders")
                .label("Builders")
                .children(builders.iter().map(row).collect())
        });
    }

    fn draw(&self, presenter: Presenter, room: &RoomClient, now_ms: f64) {
        presenter.audio.play_music(Music::Lobby);
        let aim = room.traps.aim.as_ref();
        let reduced_motion = self.preferences.reduces_motion();
        self.show_hand(room, aim);
        self.status.show(Status::of(room), Status::el);
        self.draw_course(room, now_ms);
        for (_, demo) in self.demos.borrow_mut().iter_mut() {
            demo.animate(now_ms, reduced_motion);
        }
    }
}
