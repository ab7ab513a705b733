//! What will be raced, and the host's ways to choose it.

use std::cell::Cell;
use std::rc::Rc;

use flagrush_shared::course::endless;
use flagrush_shared::prediction::Session;
use flagrush_shared::protocol::api::LevelList;
use flagrush_shared::protocol::{Pick, Request, Round, View};
use flagrush_shared::room::limits::MAX_ROUNDS;

use super::RoomScreen;
use super::parts::mix;
use crate::draw::pictures;
use crate::platform::http::Failure;
use crate::ui::{self, El, el};

/// An option of the "Course" select.
struct Choice {
    label: String,
    picks: Vec<Pick>,
}

type Edit = Box<dyn Fn(&mut Vec<Round>)>;

fn picks(rounds: &[Round]) -> Vec<Pick> {
    rounds.iter().map(|round| round.pick.clone()).collect()
}

fn describe(view: &View) -> String {
    match &view.rounds[..] {
        [
            Round {
                pick: Pick::Endless,
                ..
            },
        ] => "One endless course for all. Whoever lasts longest wins.".into(),
        [_] if view.time_attack => "Three minutes of instant retries. The best time wins.".into(),
        [_] => "One race. The first to the flagpole wins.".into(),
        rounds => format!(
            "{} races. Points by place, double in the final.",
            rounds.len()
        ),
    }
}

impl RoomScreen {
    pub(super) fn fetch_published(self: &Rc<Self>) {
        let screen = Rc::downgrade(self);
        let note = move |list: Result<LevelList, Failure>| {
            if let (Some(screen), Ok(list)) = (screen.upgrade(), list) {
                screen.published.replace(
                    list.levels
                        .into_iter()
                        .map(|level| (level.id, level.name))
                        .collect(),
                );
            }
        };
        if self.code.is_some() {
            self.app.get("api/levels?limit=100", Box::new(note));
        }
    }

    /// Every single round that can be picked.
    fn rounds(&self) -> Vec<Round> {
        let level = |id: &str, name: String| Round {
            pick: Pick::Level(id.into()),
            name,
        };
        let mut rounds = Vec::new();
        for track in self.app.tracks().iter() {
            let name = if track.level.name.is_empty() {
                &track.id
            } else {
                &track.level.name
            };
            rounds.push(level(
                &track.id,
                if track.world.is_some() {
                    format!("{} {name}", track.id)
                } else {
                    name.clone()
                },
            ));
        }
        rounds.push(Round {
            pick: Pick::Endless,
            name: "Endless: last one standing".into(),
        });
        for (id, name) in self.published.borrow().iter() {
            rounds.push(level(id, format!("Published: {name}")));
        }
        rounds
    }

    /// The options, and the index of the one that the room is set to.
    fn choices(&self, view: &View) -> (Vec<Choice>, usize) {
        let catalog = self.app.catalog();
        let mut choices = Vec::new();
        for world in catalog.worlds() {
            let picks = catalog
                .world(world)
                .map(|track| Pick::Level(track.id.clone()))
                .collect();
            choices.push(Choice {
                label: format!("World {world} cup"),
                picks,
            });
        }
        for round in self.rounds() {
            choices.push(Choice {
                label: round.name,
                picks: vec![round.pick],
            });
        }
        let picks = picks(&view.rounds);
        let chosen = choices
            .iter()
            .position(|choice| choice.picks == picks)
            .unwrap_or_else(|| {
                let label = if let [only] = &view.rounds[..] {
                    only.name.clone()
                } else {
                    "Custom cup".into()
                };
                choices.push(Choice { label, picks });
                choices.len() - 1
            });
        (choices, chosen)
    }

    pub(super) fn plan_stamp(&self, session: &Session) -> u32 {
        let view = &session.view;
        let known = self.published.borrow().len() + self.app.tracks().len();
        let facts = mix(
            mix(known as u32, session.is_host().into()),
            view.time_attack.into(),
        );
        let ids = view.rounds.iter().map(|round| {
            if let Pick::Level(id) = &round.pick {
                id.as_str()
            } else {
                ""
            }
        });
        ids.flat_map(|id| id.bytes().chain([0]))
            .map(u32::from)
            .fold(facts, mix)
    }

    pub(super) fn plan(self: &Rc<Self>, session: &Session) -> Option<El> {
        let view = &session.view;
        let (choices, chosen) = self.choices(view);
        let plan = el("div", "plan").maybe(self.previews(view));
        if !session.is_host() {
            let title = el("p", "plan-title")
                .child(el("span", "pixel muted").text("Course"))
                .child(ui::name(&choices[chosen].label));
            return Some(plan.child(title).child(ui::note(&describe(view))));
        }
        let labels: Vec<String> = choices.iter().map(|choice| choice.label.clone()).collect();
        let (screen, time_attack) = (self.clone(), view.time_attack);
        let select = ui::select(
            "Course",
            &labels.iter().map(String::as_str).collect::<Vec<_>>(),
            chosen,
            move |index| {
                screen.ask(Request::Choose {
                    picks: choices[index].picks.clone(),
                    time_attack,
                });
            },
        );
        let (screen, rounds) = (self.clone(), view.rounds.clone());
        let option = if let [
            Round {
                pick: Pick::Level(_),
                ..
            },
        ] = &rounds[..]
        {
            let (screen, picks) = (self.clone(), picks(&rounds));
            Some(ui::toggle("Time attack", time_attack, move |time_attack| {
                screen.ask(Request::Choose {
                    picks: picks.clone(),
                    time_attack,
                })
            }))
        } else {
            None
        };
        let custom =
            ui::button("Edit list", move || screen.edit_list(rounds.clone(), 0)).class("small");
        let about = el("div", "plan-about")
            .child(ui::note(&describe(view)))
            .child(custom);
        Some(plan.child(select).child(about).maybe(option))
    }

    /// Pictures of the first few rounds whose levels the page has.
    fn previews(&self, view: &View) -> Option<El> {
        const MOST: usize = 5;
        let catalog = self.app.catalog();
        let picture = |round: &Round| {
            let thumbnail = match &round.pick {
                Pick::Level(id) => pictures::thumbnail(catalog.get(id)?.level.main()),
                Pick::Endless => pictures::thumbnail(&endless::window(0, 1)),
            };
            Some(ui::picture(thumbnail, "").attr("title", &round.name))
        };
        let pictures: Vec<El> = view.rounds.iter().filter_map(picture).take(MOST).collect();
        (!pictures.is_empty()).then(|| el("div", "previews").children(pictures))
    }

    /// A dialog for a cup of the host's own. It is shown afresh after each change.
    fn edit_list(self: &Rc<Self>, list: Vec<Round>, chosen: usize) {
        let (all, chosen) = (self.rounds(), Rc::new(Cell::new(chosen)));
        let change = |label: &str, edit: Edit| {
            let (screen, list, chosen) = (self.clone(), list.clone(), chosen.clone());
            ui::button(label, move || {
                let mut list = list.clone();
                edit(&mut list);
                screen.ask(Request::Choose {
                    picks: picks(&list),
                    time_attack: false,
                });
                screen.edit_list(list, chosen.get());
            })
        };
        let rows = list.iter().enumerate().map(|(index, round)| {
            let remove = change("×", Box::new(move |list| _ = list.remove(index))).class("kick");
            el("li", "")
                .child(
                    el("span", "racer")
                        .child(el("b", "pixel gold").text(&(index + 1).to_string()))
                        .child(ui::name(&round.name)),
                )
                .child(remove.label(&format!("Remove race {}", index + 1)))
        });
        let rows = el("ol", "roster").children(rows.collect());
        let (labels, picked): (Vec<&str>, _) = (
            all.iter().map(|round| round.name.as_str()).collect(),
            chosen.clone(),
        );
        let select = ui::select("Next", &labels, chosen.get(), move |index| {
            picked.set(index)
        });
        let picked = chosen.clone();
        let add = change(
            "Add",
            Box::new(move |list| list.push(all[picked.get()].clone())),
        )
        .flag("disabled", list.len() >= MAX_ROUNDS);
        let done = ui::primary("Done", ui::close_dialog).flag("disabled", list.is_empty());
        ui::dialog("Custom cup", vec![rows, select, ui::row(vec![add, done])]);
    }
}
