//! The list of drafts, and the ways that a level comes in and goes out as text.

use std::rc::Rc;

use flagrush_shared::level::CatalogEntry;
use flagrush_shared::level::{Draft, Fault, WINDOWS_1252_WARNING};
use wasm_bindgen::JsCast;
use web_sys::HtmlTextAreaElement;

use super::findings::MAX_LISTED;
use crate::draw::pictures;
use crate::editor::{Document, starter};
use crate::platform::files::{self, Opened};
use crate::screens::editor::action::{ActionSender, Dialog, EditorAction};
use crate::screens::editor::drafts::DraftStore;
use crate::ui::{self, El, Slot, el};

pub fn files(actions: &ActionSender, drafts: DraftStore, open_id: &str, entries: &[CatalogEntry]) {
    let importer = actions.clone();
    let mut content = vec![
        ui::row(vec![
            actions.button("New", EditorAction::StartFrom(starter())),
            ui::button("Import", move || import(importer.clone())),
            actions.button("Export", EditorAction::Export),
            actions.button("Text", EditorAction::Show(Dialog::Text)),
        ]),
        start_from(actions, entries),
        el("h3", "").text("Drafts"),
        ui::note("Every edit is saved in this browser."),
    ];
    for (id, draft) in drafts.list() {
        content.push(draft_row(actions, &id, &draft, id == open_id));
    }
    ui::dialog("Files", content);
}

fn start_from(actions: &ActionSender, entries: &[CatalogEntry]) -> El {
    let (actions, entries) = (actions.clone(), entries.to_vec());
    let mut names = vec!["Choose a level".to_owned()];
    names.extend((entries.iter()).map(|entry| format!("{} {}", entry.id, entry.level.name)));
    let names: Vec<&str> = names.iter().map(String::as_str).collect();
    ui::select("Start from", &names, 0, move |index| {
        if let Some(entry) = entries.get(index.wrapping_sub(1)) {
            actions.send(EditorAction::StartFrom(entry.level.to_draft()));
        }
    })
}

fn draft_row(actions: &ActionSender, id: &str, draft: &Draft, is_open: bool) -> El {
    let open = (actions.button("", EditorAction::Open(id.to_owned())))
        .class("grow")
        .class_if(is_open, "teal")
        .child(ui::picture(pictures::minimap(&draft.areas[0]), ""))
        .child(ui::name(&draft.name));
    let (actions, id) = (actions.clone(), id.to_owned());
    let delete = ui::button("Delete", move || {
        let (actions, id) = (actions.clone(), id.clone());
        let delete = Box::new(move || actions.send(EditorAction::Delete(id.clone())));
        ui::confirm(
            "Delete this draft?",
            "That cannot be undone.",
            "Delete",
            delete,
        );
    });
    let delete = delete.label(&format!("Delete {}", draft.name));
    el("div", "draft").child(open).child(delete)
}

fn import(actions: ActionSender) {
    ui::close_dialog();
    files::open(Rc::new(move |opened: Opened| {
        let file = match opened {
            Ok(file) => file,
            Err(reason) => return ui::toast(reason),
        };
        match Draft::parse(&file.text) {
            Ok(draft) => {
                if file.is_windows_1252 {
                    ui::toast(&format!("Note: {WINDOWS_1252_WARNING}."));
                }
                actions.send(EditorAction::Add(draft));
            }
            Err(faults) => ui::dialog("That is not a level", vec![fault_list(&faults)]),
        }
    }));
}

/// The level's text, to copy, or to replace with another level's.
pub fn text(actions: &ActionSender, drafts: DraftStore, document: &Document) {
    let field = el("textarea", "level-text")
        .label("Level text")
        .attr("wrap", "off")
        .attr("spellcheck", "false")
        .text(document.text());
    let node: HtmlTextAreaElement = field.node().unchecked_into();
    let (actions, current, problems) = (actions.clone(), document.draft().clone(), Slot::default());
    let problem_view = problems.el();
    // A problem leaves the dialog open, so that the text is not lost.
    let apply = ui::button("Apply", move || {
        match (Draft::parse(&node.value()), drafts.ensure_room()) {
            (Err(faults), _) => problems.set(fault_list(&faults)),
            (Ok(draft), _) if draft == current => ui::close_dialog(),
            (Ok(_), Err(reason)) => problems.set(ui::text(&reason).class("bad")),
            (Ok(draft), Ok(())) => {
                ui::toast("This is a new draft. The one before is under Files.");
                actions.send(EditorAction::Add(draft));
            }
        }
    });
    let note = ui::note("Apply makes a new draft of this text, and keeps the open one.");
    ui::dialog("Text", vec![field, note, apply.class("teal"), problem_view]);
}

fn fault_list(faults: &[Fault]) -> El {
    let line = |fault: &Fault| ui::text(&fault.to_string()).class("bad");
    ui::stack(faults.iter().take(MAX_LISTED).map(line).collect())
}
