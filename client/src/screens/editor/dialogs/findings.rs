//! The checker's findings, each a button that leads to its place.

use crate::editor::{Finding, Operation, Review, ReviewStatus, Severity};
use crate::screens::editor::action::{ActionSender, Dialog, EditorAction};
use crate::ui::{self, El};

/// More would bury the first, which are the ones to fix first.
pub const MAX_LISTED: usize = 30;

pub fn findings(actions: &ActionSender, review: &Review) {
    let mut content = vec![ui::text(match review.status() {
        ReviewStatus::Faulty => "The level cannot be played until this is put right.",
        ReviewStatus::Searching { .. } => "The checker is still looking for a way to the flagpole.",
        ReviewStatus::NoRoute(_) => {
            "The checker found no way to the flagpole. If there is one, play it from the start: your run is proof too."
        }
        ReviewStatus::Finishable { .. } => {
            "The dotted line is a way to the flagpole. Notes are only advice."
        }
    })];
    let listed = review.findings.iter().take(MAX_LISTED);
    content.extend(listed.map(|finding| finding_button(actions, finding)));
    ui::dialog("Checker", content);
}

pub fn finding_button(actions: &ActionSender, finding: &Finding) -> El {
    let go_to = |cell| EditorAction::Press(Operation::GoTo(cell));
    let action = finding
        .cell
        .map_or(EditorAction::Show(Dialog::Setup), go_to);
    (actions.button(&finding.message, action))
        .class("finding")
        .class_if(finding.severity == Severity::Fault, "fault")
}
