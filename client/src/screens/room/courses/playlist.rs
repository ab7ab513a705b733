//! The dialog in which the host makes up a cup.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use flagrush_shared::protocol::{ClientMessage, CourseChoice, Round};
use flagrush_shared::room::limits::MAX_ROUNDS;

use super::options::CourseOption;
use crate::screens::room::actions::ActionQueue;
use crate::ui::{self, El, el};

struct PlaylistEditor {
    actions: ActionQueue,
    available: Vec<CourseOption>,
    /// The index in `available` of the round that "Add" adds.
    selected: Cell<usize>,
    playlist: RefCell<Vec<CourseOption>>,
}

pub fn open(actions: &ActionQueue, rounds: &[Round], available: Vec<CourseOption>) {
    let option = |round: &Round| CourseOption::single(round.choice.clone(), &round.name, "");
    let rounds = rounds
        .iter()
        .filter(|round| !matches!(round.choice, CourseChoice::Vote | CourseChoice::Traps));
    let editor = Rc::new(PlaylistEditor {
        actions: actions.clone(),
        available,
        selected: Cell::new(0),
        playlist: RefCell::new(rounds.map(option).collect()),
    });
    editor.show();
}

impl PlaylistEditor {
    fn show(self: &Rc<Self>) {
        let playlist = self.playlist.borrow();
        let rows = (playlist.iter().enumerate()).map(|(index, round)| self.row(index, round));
        let editor = self.clone();
        let on_select = move |index| editor.selected.set(index);
        let label = |it: &CourseOption| format!("{} {}", it.label, it.detail);
        let labels: Vec<String> = self.available.iter().map(label).collect();
        let select = ui::select(
            "Next",
            &labels.iter().map(String::as_str).collect::<Vec<_>>(),
            self.selected.get(),
            on_select,
        );
        let editor = self.clone();
        let add = ui::button("Add", move || {
            let round = editor.available[editor.selected.get()].clone();
            editor.playlist.borrow_mut().push(round);
            editor.apply();
        });
        let buttons = ui::row(vec![
            add.flag("disabled", playlist.len() >= MAX_ROUNDS),
            ui::primary("Done", ui::close_dialog).flag("disabled", playlist.is_empty()),
        ]);
        let rows = el("ol", "roster").children(rows.collect());
        ui::dialog("Custom cup", vec![rows, select, buttons]);
    }

    fn row(self: &Rc<Self>, index: usize, round: &CourseOption) -> El {
        let (editor, number) = (self.clone(), index + 1);
        let remove = ui::button("×", move || {
            editor.playlist.borrow_mut().remove(index);
            editor.apply();
        });
        let name = el("span", "racer")
            .child(el("b", "pixel gold").text(&number.to_string()))
            .child(ui::name(&round.label));
        let remove = remove.class("kick").label(&format!("Remove race {number}"));
        el("li", "").child(name).child(remove)
    }

    fn apply(self: &Rc<Self>) {
        let choices = (self.playlist.borrow().iter())
            .flat_map(|round| round.choices.clone())
            .collect();
        self.actions.send(ClientMessage::Choose {
            choices,
            time_attack: false,
        });
        self.show();
    }
}
