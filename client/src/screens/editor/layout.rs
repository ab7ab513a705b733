//! The editor's HTML: its bar, its tools, and the places of the other parts.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use flagrush_shared::level::Theme;
use web_sys::HtmlElement;

use super::Studio;
use super::actions::Action;
use super::overview::Overview;
use crate::editor::Tool;
use crate::ui::{self, El, Label, Slot, el};

/// A label, the classes that give its icon and colour, and what it does.
type Item = (&'static str, &'static str, Action);

const BAR: [Item; 8] = [
    ("Setup", "i-setup", Action::Setup),
    ("Files", "i-files", Action::Files),
    ("Help", "i-help terse", Action::Help),
    ("Undo", "i-undo terse", Action::Undo),
    ("Redo", "i-redo terse", Action::Redo),
    ("Watch the bot", "i-bot", Action::Watch),
    ("Play", "i-play teal", Action::Play),
    ("Publish", "i-publish primary", Action::Publish),
];

const TOOLS: [Item; 7] = [
    ("Draw", "i-draw terse", Action::Tool(Tool::Draw)),
    (
        "Rectangle",
        "i-rectangle terse",
        Action::Tool(Tool::Rectangle),
    ),
    ("Erase", "i-erase terse", Action::Tool(Tool::Erase)),
    ("Stretch", "i-stretch terse", Action::Tool(Tool::Stretch)),
    ("Pan", "i-pan terse", Action::Tool(Tool::Pan)),
    ("Zoom in", "i-zoom-in terse", Action::ZoomIn),
    ("Zoom out", "i-zoom-out terse", Action::ZoomOut),
];

pub struct Layout {
    pub table: HtmlElement,
    pub trial: Slot,
    name: Label,
    pub overview: Overview,
    choice: Label,
    areas: Slot,
    palette: Slot,
    palette_theme: Cell<Option<Theme>>,
    buttons: RefCell<Vec<(Action, HtmlElement)>>,
}

impl Default for Layout {
    fn default() -> Layout {
        Layout {
            table: el("div", "editor").node(),
            trial: Slot::default(),
            name: Label::new("name"),
            overview: Overview::default(),
            choice: Label::new("choice"),
            areas: Slot::default(),
            palette: Slot::default(),
            palette_theme: Cell::default(),
            buttons: RefCell::default(),
        }
    }
}

impl Studio {
    pub(super) fn build_view(self: &Rc<Self>) -> El {
        let layout = &self.layout;
        let items = |items: &[Item]| {
            let item = |&(label, classes, action): &Item| {
                self.kept_button(label, action)
                    .class(classes)
                    .child(el("span", "").text(label))
            };
            items.iter().map(item).collect()
        };
        let back = ui::link("", "").class("i-back terse").label("Back");
        let bar = el("header", "")
            .child(back)
            .child(layout.name.el().attr("dir", "auto"))
            .children(items(&BAR));
        let canvas = self
            .listening_canvas()
            .attr("tabindex", "0")
            .attr("role", "application")
            .focused();
        let tip = || el("p", "tip").text("Pick a piece and drag to paint. Play tries it out.");
        let sheet = el("div", "sheet")
            .child(canvas.label("Level"))
            .maybe(self.draft_ids().is_empty().then(tip))
            .child(layout.choice.el().attr("aria-live", "polite"));

        let strip = self.overview().child(layout.areas.el());
        let tools = el("div", "tools")
            .attr("role", "group")
            .label("Tools")
            .children(items(&TOOLS));
        let table = El::wrap(&layout.table).children(vec![
            bar,
            sheet,
            strip,
            tools,
            el("div", "palette").child(layout.palette.el()),
        ]);
        self.show_choices();
        el("div", "slot").child(table).child(layout.trial.el())
    }

    /// A button that stays on show, and is marked as chosen or useless as that changes.
    pub(super) fn kept_button(self: &Rc<Self>, label: &str, action: Action) -> El {
        let button = self.button("", action).label(label).attr("title", label);
        let mut buttons = self.layout.buttons.borrow_mut();
        buttons.retain(|kept| kept.0 != action);
        buttons.push((action, button.node()));
        button
    }

    /// Shows what a finished edit, or a change of area, can have changed.
    pub(super) fn show_draft(self: &Rc<Self>) {
        let (layout, editor) = (&self.layout, self.editor.borrow());
        let area = editor.area();
        layout.name.set(&editor.draft().name);
        layout.overview.show_map(area);

        let mut areas = el("div", "areas").attr("role", "group").label("Areas");
        areas = areas.child(
            self.kept_button("Main area", Action::ShowArea(0))
                .text("Main"),
        );
        for index in 1..editor.draft().areas.len() as u8 {
            areas = areas.child(
                self.kept_button(&format!("Area {index}"), Action::ShowArea(index))
                    .text(&index.to_string()),
            );
        }
        layout
            .areas
            .set(areas.child(self.kept_button("Add an area", Action::AddArea).text("+")));

        if layout.palette_theme.replace(Some(area.theme)) != Some(area.theme) {
            layout.palette.set(self.palette(area.theme));
        }
        self.show_choices();
    }

    pub(super) fn show_choices(&self) {
        let word = |truth: bool| if truth { "true" } else { "false" };
        for (action, button) in &*self.layout.buttons.borrow() {
            if let Some(chosen) = self.is_chosen(*action) {
                let _ = button.set_attribute("aria-pressed", word(chosen));
            }
            let _ = button
                .class_list()
                .toggle_with_force("useless", self.is_useless(*action));
        }
        let tool = TOOLS
            .iter()
            .find(|item| item.2 == Action::Tool(self.tool.get()))
            .map_or("", |item| item.0);
        self.layout.choice.set(&match self.tool.get() {
            Tool::Draw | Tool::Rectangle => format!("{tool}: {}", self.brush.get().name()),
            Tool::Stretch => format!("{tool}: drag right or left"),
            Tool::Erase | Tool::Pan => tool.to_owned(),
        });
    }
}
