//! The editor's HTML: the bar, the strip with the status and the map, the tools and the palette.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use flagrush_shared::level::{Theme, Tile};
use web_sys::HtmlElement;

use super::Studio;
use super::actions::Action;
use crate::draw::pictures;
use crate::editor::{Brush, Severity, Status, TILE_PX, Tool};
use crate::platform::set_property;
use crate::ui::{self, El, Label, Slot, el};

/// The map's slider has this many steps.
const MAP_STEPS: u32 = 1000;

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
    status: Label,
    status_shown: Cell<Option<(Status, usize)>>,
    choice: Label,
    areas: Slot,
    map: Slot,
    /// Holds the map, and the CSS variables that frame the view on it.
    map_frame: HtmlElement,
    lens_shown: Cell<[u32; 2]>,
    palette: Slot,
    palette_theme: Cell<Option<Theme>>,
    /// The buttons on show, which are marked as chosen or useless in place.
    buttons: RefCell<Vec<(Action, HtmlElement)>>,
}

impl Default for Layout {
    fn default() -> Layout {
        Layout {
            table: el("div", "editor").node(),
            trial: Slot::default(),
            name: Label::new("name"),
            status: Label::new(""),
            status_shown: Cell::default(),
            choice: Label::new("choice"),
            areas: Slot::default(),
            map: Slot::default(),
            map_frame: el("div", "minimap").node(),
            lens_shown: Cell::default(),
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
        let sheet = el("div", "sheet")
            .child(canvas.label("Level"))
            .child(layout.choice.el().attr("aria-live", "polite"));

        let studio = self.clone();
        let slider = ui::slider("Map", 0, MAP_STEPS, move |step| {
            let width = studio.editor.borrow().area().columns.len() as f64 * TILE_PX;
            studio.look(&|viewport| {
                viewport.centre_on(width * f64::from(step) / f64::from(MAP_STEPS))
            });
        });
        let map = El::wrap(&layout.map_frame)
            .child(layout.map.el())
            .child(slider);
        let status = self
            .button("", Action::Findings)
            .class("checker")
            .child(layout.status.el());
        let strip = el("div", "overview")
            .child(status)
            .child(el("div", "map-room").child(map))
            .child(layout.areas.el());

        let tools = el("div", "tools")
            .attr("role", "group")
            .label("Tools")
            .children(items(&TOOLS));
        let table =
            El::wrap(&layout.table).children(vec![bar, sheet, strip, tools, layout.palette.el()]);
        self.show_choices();
        el("div", "slot").child(table).child(layout.trial.el())
    }

    fn kept_button(self: &Rc<Self>, label: &str, action: Action) -> El {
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
        layout.map.set(ui::picture(pictures::minimap(area), ""));
        let _ = layout
            .map_frame
            .style()
            .set_property("--columns", &area.columns.len().to_string());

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

    fn palette(self: &Rc<Self>, theme: Theme) -> El {
        let mut palette = el("div", "palette");
        for (index, title) in Brush::SHELVES.iter().enumerate() {
            let mut shelf = el("div", "");
            for brush in Brush::on_shelf(index) {
                let picture = |tile: Tile| ui::picture(pictures::tile(tile, theme), "");
                let mut button = self
                    .kept_button(brush.name(), Action::Brush(brush))
                    .child(picture(brush.tile()));
                if let Brush::Pipe(_) = brush {
                    button = button.class("whole").children(vec![
                        picture(Tile::MouthRight),
                        picture(Tile::PipeLeft),
                        picture(Tile::PipeRight),
                    ]);
                }
                shelf = shelf.child(button);
            }
            palette = palette.child(
                el("section", "")
                    .child(el("h3", "").text(title))
                    .child(shelf),
            );
        }
        palette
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

    /// Shows what can change on any frame, touching the page only where it has.
    pub(super) fn show_status(&self) {
        let (layout, review) = (&self.layout, self.review.borrow());
        let (status, count) = (review.status(), review.findings.len());
        if layout.status_shown.replace(Some((status, count))) != Some((status, count)) {
            let counted = |count: usize, noun: &str| {
                format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
            };
            let (mood, mut text) = match status {
                Status::Faulty => ("bad", counted(count, "fault")),
                Status::Searching { percent } => ("busy", format!("Checking {percent}%")),
                Status::Stuck(reason) => ("bad", reason.to_owned()),
                Status::Finishable { time_ms } => {
                    ("good", format!("Finishable {}", ui::time(time_ms)))
                }
            };
            let notes = review
                .findings
                .iter()
                .filter(|finding| finding.severity == Severity::Note)
                .count();
            if notes > 0 {
                text = format!("{text}, {}", counted(notes, "note"));
            }
            layout.status.set(&text);
            let _ = layout.table.set_attribute("data-verdict", mood);
        }

        let (viewport, columns) = (
            self.viewport.get(),
            self.editor.borrow().area().columns.len(),
        );
        let steps =
            |length: f64| (length / (columns as f64 * TILE_PX) * f64::from(MAP_STEPS)) as u32;
        let lens = [steps(viewport.left), steps(viewport.width())];
        if layout.lens_shown.replace(lens) != lens {
            for (name, value) in ["--left", "--width"].into_iter().zip(lens) {
                let _ = layout
                    .map_frame
                    .style()
                    .set_property(name, &value.to_string());
            }
            if let Ok(Some(slider)) = layout.map_frame.query_selector("input:not(:focus)") {
                set_property(&slider, "value", &(lens[0] + lens[1] / 2).into());
            }
        }
    }
}
