//! What publishing means, the traps that the level has, and how far the upload has got.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

use super::findings::{MAX_LISTED, finding_button};
use super::setup::name_field;
use crate::editor::{Document, Finding, PublishState, Review};
use crate::screens::editor::action::{ActionSender, EditorAction};
use crate::ui::{self, El, Label, Live};

pub fn cannot_publish(title: &str, reason: &str) {
    let advice = ui::note("Your draft is saved, and the editor's Files can export it.");
    ui::dialog(title, vec![ui::text(reason), advice]);
}

pub struct PublishDialog {
    /// The dialog's content owns these, so they go when another dialog takes its place.
    actions: RefCell<Weak<ActionSender>>,
    traps: Live<Vec<Finding>>,
    status: Label,
    name_input: RefCell<Option<HtmlElement>>,
}

impl Default for PublishDialog {
    fn default() -> Self {
        Self {
            actions: RefCell::default(),
            traps: Live::default(),
            status: Label::new("gold"),
            name_input: RefCell::default(),
        }
    }
}

impl PublishDialog {
    pub fn open(&self, actions: &ActionSender, document: &Document, author: &str) {
        let kept = Rc::new(actions.clone());
        self.actions.replace(Rc::downgrade(&kept));
        let notice = ui::text("Anyone on this server can play it, and will see your name: ");
        let name = name_field(actions, document);
        let input = name.node().last_element_child();
        self.name_input.replace(input.map(JsCast::unchecked_into));
        let content = vec![
            name,
            notice.child(ui::name(author)),
            ui::note("It gets a link, a board and medals. You can remove it later."),
            self.traps.el(),
            self.status.el().attr("role", "status").keep(kept),
        ];
        ui::dialog("Publish", content);
    }

    pub fn focus_name(&self) {
        if let Some(input) = &*self.name_input.borrow() {
            let _ = input.focus();
        }
    }

    pub fn is_open(&self) -> bool {
        self.actions.borrow().strong_count() > 0 && ui::is_dialog_open()
    }

    pub fn show(&self, state: &PublishState, review: &Review) {
        let Some(actions) = self.actions.borrow().upgrade() else {
            return;
        };
        let traps = review.traps().take(MAX_LISTED).cloned().collect();
        self.traps
            .show(traps, |traps| traps_and_button(&actions, traps));
        self.status.set(match state {
            PublishState::Idle => "",
            PublishState::NeedsName => "Give it a name first, so that players can find it.",
            PublishState::WaitingForChecker { .. } => "Finding the fastest route, for the medals…",
            PublishState::Sending => "Publishing…",
            PublishState::Failed(message) => message,
        });
    }
}

fn traps_and_button(actions: &ActionSender, traps: &[Finding]) -> El {
    if traps.is_empty() {
        let button = actions.button("Publish now", EditorAction::Publish);
        return button.class("primary").focused();
    }
    let warning = ui::text("Players can get stuck in this level:").class("bad");
    ui::stack(vec![warning.attr("role", "alert")])
        .children(
            traps
                .iter()
                .map(|trap| finding_button(actions, trap))
                .collect(),
        )
        .child(actions.button("Publish anyway", EditorAction::Publish))
}
