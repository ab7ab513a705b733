//! The strip under the level: the checker's verdict, and the map.

use std::cell::Cell;

use flagrush_shared::level::Area;
use web_sys::HtmlElement;

use super::action::{ActionSender, Dialog, EditorAction};
use crate::draw::pictures;
use crate::editor::{Operation, Review, ReviewStatus, Severity, TILE_PX, Viewport, Workspace};
use crate::platform::set_property;
use crate::ui::{self, El, Label, Live, el};

/// Places on the map are in thousandths of the area's width.
const MAP_STEPS: u32 = 1000;

/// It is refreshed on every frame, so it remembers what it shows.
pub struct Overview {
    strip: HtmlElement,
    verdict: Label,
    /// The status, and the number of findings.
    verdict_shown: Cell<Option<(ReviewStatus, usize)>>,
    /// The document's revision, and the area's index.
    map: Live<(u32, u8)>,
    /// The left edge and the width of the view.
    view_box_shown: Cell<[u32; 2]>,
}

impl Default for Overview {
    fn default() -> Overview {
        Overview {
            strip: el("div", "overview").node(),
            verdict: Label::new(""),
            verdict_shown: Cell::default(),
            map: Live::default(),
            view_box_shown: Cell::default(),
        }
    }
}

impl Overview {
    pub fn el(&self, actions: &ActionSender) -> El {
        let verdict = actions.button("", EditorAction::Show(Dialog::Findings));
        let actions = actions.clone();
        let slider = ui::slider("Map", 0, MAP_STEPS, move |step| {
            let share = f64::from(step) / f64::from(MAP_STEPS);
            actions.send(EditorAction::Apply(Operation::ScrollTo(share)));
        });
        let map = el("div", "minimap").child(self.map.el()).child(slider);
        El::wrap(&self.strip)
            .child(verdict.class("checker").child(self.verdict.el()))
            .child(el("div", "map-room").child(map))
    }

    pub fn show(&self, workspace: &Workspace) {
        let (document, area) = (workspace.document(), workspace.document().area());
        self.map.show((document.revision(), area.index), |_| {
            self.set_variable("--columns", area.columns.len() as u32);
            ui::picture(pictures::minimap(area), "")
        });
        self.show_view_box(workspace.viewport(), area);
        self.show_verdict(workspace.review());
    }

    fn show_view_box(&self, viewport: Viewport, area: &Area) {
        let steps = |length: f64| {
            (length / (area.columns.len() as f64 * TILE_PX) * f64::from(MAP_STEPS)) as u32
        };
        let [left, width] = [viewport.left, viewport.width()].map(steps);
        if self.view_box_shown.replace([left, width]) != [left, width] {
            self.set_variable("--left", left);
            self.set_variable("--width", width);
            if let Ok(Some(slider)) = self.strip.query_selector("input:not(:focus)") {
                set_property(&slider, "value", &(left + width / 2).into());
            }
        }
    }

    fn show_verdict(&self, review: &Review) {
        let (status, count) = (review.status(), review.findings.len());
        if self.verdict_shown.replace(Some((status, count))) == Some((status, count)) {
            return;
        }
        let (class, verdict) = match status {
            ReviewStatus::Faulty => ("bad", counted(count, "fault")),
            ReviewStatus::Searching { percent } => ("busy", format!("Checking {percent}%")),
            ReviewStatus::NoRoute(reason) => ("bad", reason.to_owned()),
            ReviewStatus::Finishable { time_ms } => {
                ("good", format!("Finishable {}", ui::time(time_ms)))
            }
        };
        let notes = review
            .findings
            .iter()
            .filter(|finding| finding.severity != Severity::Fault);
        self.verdict.set(&match notes.count() {
            0 => verdict,
            notes => format!("{verdict}, {}", counted(notes, "note")),
        });
        let _ = self.strip.set_attribute("data-verdict", class);
    }

    fn set_variable(&self, name: &str, value: u32) {
        let _ = self.strip.style().set_property(name, &value.to_string());
    }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
