//! What will be raced, and the host's ways to choose it.

use std::cell::RefCell;
use std::rc::Rc;

use flagrush_shared::course::endless;
use flagrush_shared::level::Catalog;
use flagrush_shared::prediction::Session;
use flagrush_shared::protocol::api::{LevelList, PublishedLevel};
use flagrush_shared::protocol::{ClientMessage, CourseChoice, Round, RoundStatus};

use super::course_options::{self, CourseOption, labels};
use super::playlist;
use crate::draw::pictures;
use crate::platform::http::RequestError;
use crate::screens::room::actions::ActionQueue;
use crate::services::{Api, Levels};
use crate::ui::{self, El, Live, el};

const MOST_PREVIEWS: usize = 5;

pub struct CoursePanel {
    levels: &'static Levels,
    actions: ActionQueue,
    /// The server's newest published levels, once they have come.
    published: Rc<RefCell<Vec<CourseOption>>>,
    plan: Live<Plan>,
}

#[derive(PartialEq)]
struct Plan {
    rounds: Vec<Round>,
    /// Above 0 if the cup was interrupted.
    next_round: u8,
    time_attack: bool,
    is_host: bool,
    /// Every single round that the host can choose.
    available: Vec<CourseOption>,
    options: Vec<CourseOption>,
    chosen: usize,
}

impl CoursePanel {
    pub fn new(levels: &'static Levels, actions: &ActionQueue) -> Self {
        Self {
            levels,
            actions: actions.clone(),
            published: Rc::default(),
            plan: Live::default(),
        }
    }

    pub fn fetch_published(&self, api: &'static Api) {
        let published = self.published.clone();
        let option = |level: PublishedLevel| {
            let label = format!("Published: {}", level.name);
            CourseOption::single(CourseChoice::Level(level.id), label)
        };
        let on_answer = move |answer: Result<LevelList, RequestError>| {
            if let Ok(list) = answer {
                published.replace(list.levels.into_iter().map(option).collect());
            }
        };
        api.get("api/levels?limit=100", Box::new(on_answer));
    }

    pub fn el(&self) -> El {
        self.plan.el()
    }

    pub fn refresh(&self, session: &Session) {
        let (view, catalog) = (&session.view, self.levels.catalog());
        let available = course_options::rounds(&catalog, &self.published.borrow());
        let (options, chosen) = course_options::with_cups(&catalog, &available, view);
        let plan = Plan {
            rounds: view.rounds.clone(),
            next_round: view.round,
            time_attack: view.time_attack,
            is_host: session.is_host(),
            available,
            options,
            chosen,
        };
        (self.plan).show(plan, |plan| plan.el(&catalog, &self.actions));
    }
}

impl Plan {
    fn el(&self, catalog: &Catalog, actions: &ActionQueue) -> El {
        let plan = el("div", "plan").maybe(self.previews(catalog));
        let about = el("div", "plan-about").child(ui::note(&self.description()));
        // Another course would drop the points, so a cup under way has to be ended first.
        if self.is_host && self.next_round == 0 {
            return plan
                .child(self.course_select(actions))
                .child(about.child(self.edit_button(actions)))
                .maybe(self.substitution_note())
                .maybe(self.time_attack_switch(actions));
        }
        let title = el("p", "plan-title")
            .child(el("span", "pixel muted").text("Course"))
            .child(ui::name(&self.options[self.chosen].label));
        let end = self.is_host.then(|| end_cup_button(actions));
        (plan.child(title).child(about.maybe(end))).maybe(self.substitution_note())
    }

    fn description(&self) -> String {
        let (count, next) = (self.rounds.len(), self.next_round + 1);
        match &self.rounds[..] {
            [only] if only.choice == CourseChoice::Endless => {
                "One endless course for all. Whoever lasts longest wins.".into()
            }
            [_] if self.time_attack => {
                "Three minutes of instant retries. The best time wins.".into()
            }
            [_] => "One race. The first to the flagpole wins.".into(),
            _ if next > 1 => format!("The cup goes on with race {next} of {count}, points kept."),
            _ => format!("{count} races. Points by place, double in the final."),
        }
    }

    fn substitution_note(&self) -> Option<El> {
        let round = (self.rounds.iter()).find(|it| it.status == RoundStatus::Substitute)?;
        let note = ui::note("A chosen level is not on this server any more. In its place: ");
        Some(note.class("room-note").child(ui::name(&round.name)))
    }

    /// Pictures of the first few rounds whose levels the page has.
    fn previews(&self, catalog: &Catalog) -> Option<El> {
        let picture = |round: &Round| {
            let thumbnail = match &round.choice {
                CourseChoice::Level(id) => pictures::thumbnail(catalog.get(id)?.level.main()),
                CourseChoice::Endless | CourseChoice::Vote => {
                    pictures::thumbnail(&endless::window(0, 1))
                }
            };
            Some(ui::picture(thumbnail, "").attr("title", &round.name))
        };
        let pictures = self.rounds.iter().filter_map(picture);
        let pictures: Vec<El> = pictures.take(MOST_PREVIEWS).collect();
        (!pictures.is_empty()).then(|| el("div", "previews").children(pictures))
    }

    fn course_select(&self, actions: &ActionQueue) -> El {
        let (actions, options, time_attack) =
            (actions.clone(), self.options.clone(), self.time_attack);
        let on_choose = move |index: usize| {
            actions.send(ClientMessage::Choose {
                choices: options[index].choices.clone(),
                time_attack,
            });
        };
        ui::select("Course", &labels(&self.options), self.chosen, on_choose)
    }

    fn edit_button(&self, actions: &ActionQueue) -> El {
        let (actions, rounds, available) =
            (actions.clone(), self.rounds.clone(), self.available.clone());
        let open = move || playlist::open(&actions, &rounds, available.clone());
        ui::button("Edit list", open).class("small")
    }

    fn time_attack_switch(&self, actions: &ActionQueue) -> Option<El> {
        let (actions, choices) = (actions.clone(), self.options[self.chosen].choices.clone());
        let is_one_level = matches!(choices[..], [CourseChoice::Level(_)]);
        let on_change = move |time_attack| {
            actions.send(ClientMessage::Choose {
                choices: choices.clone(),
                time_attack,
            });
        };
        is_one_level.then(|| ui::toggle("Time attack", self.time_attack, on_change))
    }
}

fn end_cup_button(actions: &ActionQueue) -> El {
    let actions = actions.clone();
    let confirm = move || {
        let actions = actions.clone();
        let end = Box::new(move || actions.send(ClientMessage::BackToLobby));
        ui::confirm(
            "End this cup?",
            "Everyone's points go back to 0.",
            "End it",
            end,
        );
    };
    ui::button("End cup", confirm).class("small")
}
