//! The dialogs for a level's settings, its findings, its text, and the drafts.

use std::rc::Rc;

use flagrush_shared::level::{Draft, Fault, MAX_COLUMNS, MAX_NAME_CHARS, MAX_TIME, Style, Theme};
use wasm_bindgen::JsCast;
use web_sys::HtmlTextAreaElement;

use super::Studio;
use super::actions::Action;
use crate::draw::pictures;
use crate::editor::{Change, MIN_COLUMNS, Severity, Status};
use crate::ui::{self, El, Slot, el};

/// More would bury the first, which are the ones to fix first.
const MOST_LISTED: usize = 30;

pub fn fault_list(faults: &[Fault]) -> El {
    ui::stack(
        faults
            .iter()
            .take(MOST_LISTED)
            .map(|fault| ui::text(&fault.to_string()).class("bad"))
            .collect(),
    )
}

impl Studio {
    pub(super) fn name_field(self: &Rc<Self>) -> El {
        let (studio, name) = (self.clone(), self.editor.borrow().draft().name.clone());
        ui::text_field("Level name", &name, MAX_NAME_CHARS as u32, move |name| {
            studio.change(Change::Name(name))
        })
    }

    fn number_field(
        self: &Rc<Self>,
        label: &str,
        value: u32,
        [least, most]: [u32; 2],
        change: fn(u32) -> Change,
    ) -> El {
        let (studio, refusal) = (
            self.clone(),
            format!("{label} must be a whole number from {least} to {most}."),
        );
        ui::text_field(label, &value.to_string(), 6, move |text| {
            match text.trim().parse() {
                Ok(number) if (least..=most).contains(&number) => studio.change(change(number)),
                _ => ui::toast(&refusal),
            }
        })
    }

    fn choice(
        self: &Rc<Self>,
        label: &str,
        names: &[&str],
        chosen: usize,
        change: fn(usize) -> Change,
    ) -> El {
        let studio = self.clone();
        ui::select(label, names, chosen, move |index| {
            studio.change(change(index))
        })
        .class("capitalised")
    }

    pub(super) fn show_setup(self: &Rc<Self>) {
        let editor = self.editor.borrow();
        let (draft, area) = (editor.draft(), editor.area());
        let widths = [MIN_COLUMNS as u32, MAX_COLUMNS as u32];
        let mut content = vec![
            self.name_field(),
            self.number_field("Clock", draft.time, [1, MAX_TIME], Change::Time),
            self.choice(
                "Style",
                &Style::ALL.map(Style::name),
                draft.style as usize,
                |index| Change::Style(Style::ALL[index]),
            ),
            el("h3", "").text(if area.index == 0 {
                "Main area"
            } else {
                "This area"
            }),
            self.choice(
                "Theme",
                &Theme::ALL.map(Theme::name),
                area.theme as usize,
                |index| Change::Theme(Theme::ALL[index]),
            ),
            self.number_field("Columns", area.columns.len() as u32, widths, |columns| {
                Change::Columns(columns as usize)
            }),
        ];
        let remove = (area.index > 0).then(|| {
            self.button("Remove area", Action::RemoveArea)
                .class("danger")
        });
        content.push(
            ui::row(Vec::new())
                .maybe(remove)
                .child(ui::button("Done", ui::close_dialog).class("teal")),
        );
        drop(editor);
        ui::dialog("Setup", vec![ui::stack(content).class("editor-form")]);
    }

    pub(super) fn show_findings(self: &Rc<Self>) {
        let review = self.review.borrow();
        let mut content = vec![ui::text(match review.status() {
            Status::Faulty => "The level cannot be played until this is put right.",
            Status::Searching { .. } => "The checker is still looking for a way to the flagpole.",
            Status::Stuck(_) => {
                "The checker found no way to the flagpole. If there is one, play it from the start: your run is proof too."
            }
            Status::Finishable { .. } => {
                "The dotted line is a way to the flagpole. Notes are only advice."
            }
        })];
        for finding in review.findings.iter().take(MOST_LISTED) {
            let button = self.button(
                &finding.message,
                finding.cell.map_or(Action::Setup, Action::GoTo),
            );
            content.push(
                button
                    .class("finding")
                    .class_if(finding.severity == Severity::Fault, "fault"),
            );
        }
        drop(review);
        ui::dialog("Checker", content);
    }

    pub(super) fn show_files(self: &Rc<Self>) {
        let tracks = self.app.tracks().to_vec();
        let mut names = vec!["Choose a level".to_owned()];
        names.extend(
            tracks
                .iter()
                .map(|track| format!("{} {}", track.id, track.level.name)),
        );
        let studio = self.clone();
        let copy = ui::select(
            "Start from",
            &names.iter().map(String::as_str).collect::<Vec<_>>(),
            0,
            move |index| {
                if let Some(track) = tracks.get(index.wrapping_sub(1)) {
                    studio.start(track.level.to_draft());
                }
            },
        );
        let actions = [
            ("New", Action::New),
            ("Import", Action::Import),
            ("Export", Action::Export),
            ("Text", Action::Text),
        ];
        let mut content = vec![
            ui::row(
                actions
                    .iter()
                    .map(|&(label, action)| self.button(label, action))
                    .collect(),
            ),
            copy,
            el("h3", "").text("Drafts"),
            ui::note("Every edit is saved in this browser."),
        ];
        content.extend(
            self.draft_ids()
                .into_iter()
                .filter_map(|id| self.draft_row(id)),
        );
        ui::dialog("Files", content);
    }

    fn draft_row(self: &Rc<Self>, id: String) -> Option<El> {
        let draft = self.stored(&id)?;
        let (opener, deleter, doomed) = (self.clone(), self.clone(), id.clone());
        let (name, map) = (
            draft.name.clone(),
            ui::picture(pictures::minimap(&draft.areas[0]), ""),
        );
        let is_open = id == *self.draft_id.borrow();
        let open = ui::button("", move || {
            if let Some(draft) = opener.stored(&id) {
                opener.load(id.clone(), draft);
            }
        });
        let delete = ui::button("Delete", move || {
            let (studio, id) = (deleter.clone(), doomed.clone());
            ui::confirm(
                "Delete this draft?",
                "That cannot be undone.",
                "Delete",
                Box::new(move || studio.delete(&id)),
            );
        });
        let open = open
            .class("grow")
            .class_if(is_open, "teal")
            .child(map)
            .child(ui::name(&name));
        Some(
            el("div", "draft")
                .child(open)
                .child(delete.label(&format!("Delete {name}"))),
        )
    }

    pub(super) fn show_text(self: &Rc<Self>) {
        let text = self.editor.borrow().draft().to_text();
        let field = el("textarea", "level-text")
            .label("Level text")
            .attr("wrap", "off")
            .attr("spellcheck", "false")
            .text(&text);
        let (studio, faults) = (self.clone(), Slot::default());
        let (node, fault_view) = (
            field.node().unchecked_into::<HtmlTextAreaElement>(),
            faults.el(),
        );
        let apply = ui::button("Apply", move || match Draft::parse(&node.value()) {
            Ok(draft) => {
                ui::close_dialog();
                studio.change(Change::Everything(draft));
            }
            Err(found) => faults.set(fault_list(&found)),
        });
        ui::dialog("Text", vec![field, apply.class("teal"), fault_view]);
    }
}
