//! The strip under the level: the checker's verdict, and the map.

use std::cell::Cell;
use std::rc::Rc;

use flagrush_shared::level::Area;
use web_sys::HtmlElement;

use super::Studio;
use super::actions::Action;
use crate::draw::pictures;
use crate::editor::{Review, Severity, Status, TILE_PX, Viewport};
use crate::platform::set_property;
use crate::ui::{self, El, Label, Slot, el};

/// Places on the map are in thousandths of the area's width.
const MAP_STEPS: u32 = 1000;

/// It is refreshed on every frame, so it remembers what it shows.
pub struct Overview {
    strip: HtmlElement,
    verdict: Label,
    /// The status, and the number of findings.
    verdict_shown: Cell<Option<(Status, usize)>>,
    map: Slot,
    /// The left edge and the width of the view.
    lens_shown: Cell<[u32; 2]>,
}

impl Default for Overview {
    fn default() -> Overview {
        Overview {
            strip: el("div", "overview").node(),
            verdict: Label::new(""),
            verdict_shown: Cell::default(),
            map: Slot::default(),
            lens_shown: Cell::default(),
        }
    }
}

impl Studio {
    pub(super) fn overview(self: &Rc<Self>) -> El {
        let (overview, studio) = (&self.layout.overview, self.clone());
        let slider = ui::slider("Map", 0, MAP_STEPS, move |step| {
            let width = studio.editor.borrow().area().columns.len() as f64 * TILE_PX;
            studio.look(&|viewport| {
                viewport.centre_on(width * f64::from(step) / f64::from(MAP_STEPS))
            });
        });
        let map = el("div", "minimap").child(overview.map.el()).child(slider);
        let verdict = self
            .button("", Action::Findings)
            .class("checker")
            .child(overview.verdict.el());
        El::wrap(&overview.strip)
            .child(verdict)
            .child(el("div", "map-room").child(map))
    }
}

impl Overview {
    pub fn show_map(&self, area: &Area) {
        self.map.set(ui::picture(pictures::minimap(area), ""));
        self.set_variable("--columns", area.columns.len() as u32);
    }

    pub fn show_lens(&self, viewport: Viewport, area: &Area) {
        let steps = |length: f64| {
            (length / (area.columns.len() as f64 * TILE_PX) * f64::from(MAP_STEPS)) as u32
        };
        let [left, width] = [viewport.left, viewport.width()].map(steps);
        if self.lens_shown.replace([left, width]) != [left, width] {
            self.set_variable("--left", left);
            self.set_variable("--width", width);
            if let Ok(Some(slider)) = self.strip.query_selector("input:not(:focus)") {
                set_property(&slider, "value", &(left + width / 2).into());
            }
        }
    }

    pub fn show_verdict(&self, review: &Review) {
        let (status, count) = (review.status(), review.findings.len());
        if self.verdict_shown.replace(Some((status, count))) == Some((status, count)) {
            return;
        }
        let (mood, verdict) = match status {
            Status::Faulty => ("bad", counted(count, "fault")),
            Status::Searching { percent } => ("busy", format!("Checking {percent}%")),
            Status::Stuck(reason) => ("bad", reason.to_owned()),
            Status::Finishable { time_ms } => ("good", format!("Finishable {}", ui::time(time_ms))),
        };
        let notes = review
            .findings
            .iter()
            .filter(|finding| finding.severity == Severity::Note);
        self.verdict.set(&match notes.count() {
            0 => verdict,
            notes => format!("{verdict}, {}", counted(notes, "note")),
        });
        let _ = self.strip.set_attribute("data-verdict", mood);
    }

    fn set_variable(&self, name: &str, value: u32) {
        let _ = self.strip.style().set_property(name, &value.to_string());
    }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
