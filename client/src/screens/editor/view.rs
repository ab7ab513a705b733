//! The editor's HTML: its bar, its tools, and the places of the other parts.

use flagrush_shared::level::Theme;
use web_sys::HtmlElement;

use super::action::EditorAction::{self, Play, Press, Show};
use super::action::{ActionSender, Dialog};
use super::canvas::LevelCanvas;
use super::overview::Overview;
use super::palette::palette;
use super::state_buttons::StateButtons;
use super::test_play::PlayMode;
use crate::editor::{Change, Operation, Tool, Workspace};
use crate::ui::{self, El, Label, Live, Slot, el};

/// A label, the classes that give its icon and colour, and what it does.
type ButtonSpec = (&'static str, &'static str, EditorAction);

static BAR: [ButtonSpec; 8] = [
    ("Setup", "i-setup", Show(Dialog::Setup)),
    ("Files", "i-files", Show(Dialog::Files)),
    ("Help", "i-help terse", Show(Dialog::Help)),
    ("Undo", "i-undo terse", Press(Operation::Undo)),
    ("Redo", "i-redo terse", Press(Operation::Redo)),
    ("Watch the bot", "i-bot", Play(PlayMode::Bot)),
    ("Play", "i-play teal", Play(PlayMode::InView)),
    ("Publish", "i-publish primary", Show(Dialog::Publish)),
];

static TOOLS: [ButtonSpec; 7] = [
    ("Draw", "i-draw terse", take(Tool::Draw)),
    ("Rectangle", "i-rectangle terse", take(Tool::Rectangle)),
    ("Erase", "i-erase terse", take(Tool::Erase)),
    ("Stretch", "i-stretch terse", take(Tool::Stretch)),
    ("Pan", "i-pan terse", take(Tool::Pan)),
    ("Zoom in", "i-zoom-in terse", Press(Operation::ZoomIn)),
    ("Zoom out", "i-zoom-out terse", Press(Operation::ZoomOut)),
];

const fn take(tool: Tool) -> EditorAction {
    Press(Operation::Tool(tool))
}

pub struct EditorView {
    actions: ActionSender,
    /// Everything but the test play.
    root: HtmlElement,
    test_play: Slot,
    name: Label,
    canvas: LevelCanvas,
    tool_caption: Label,
    overview: Overview,
    /// How many areas there are.
    area_tabs: Live<usize>,
    palette: Live<Theme>,
    buttons: StateButtons,
}

impl EditorView {
    pub fn new(actions: ActionSender) -> Self {
        Self {
            root: el("div", "editor").node(),
            test_play: Slot::default(),
            name: Label::new("name"),
            canvas: LevelCanvas::default(),
            tool_caption: Label::new("choice"),
            overview: Overview::default(),
            area_tabs: Live::default(),
            palette: Live::default(),
            buttons: StateButtons::new(actions.clone()),
            actions,
        }
    }

    pub fn el(&self, is_newcomer: bool) -> El {
        let buttons = |specs: &[ButtonSpec]| {
            let button = |(label, classes, action): &ButtonSpec| {
                let button = self.buttons.button(label, action.clone());
                button.class(classes).child(el("span", "").text(label))
            };
            specs.iter().map(button).collect()
        };
        let bar = el("header", "")
            .child(ui::link("", "").class("i-back terse").label("Back"))
            .child(self.name.el().attr("dir", "auto"))
            .children(buttons(&BAR));
        let tip = || el("p", "tip").text("Pick a piece and drag to paint. Play tries it out.");
        let sheet = el("div", "sheet")
            .child(self.canvas.el(&self.actions))
            .maybe(is_newcomer.then(tip))
            .child(self.tool_caption.el().attr("aria-live", "polite"));
        let overview = self.overview.el(&self.actions).child(self.area_tabs.el());
        let tools = el("div", "tools").attr("role", "group").label("Tools");
        let root = El::wrap(&self.root).children(vec![
            bar,
            sheet,
            overview,
            tools.children(buttons(&TOOLS)),
            el("div", "palette").child(self.palette.el()),
        ]);
        el("div", "slot").child(root).child(self.test_play.el())
    }

    /// Touches the page only where something has changed.
    pub fn show(&self, workspace: &Workspace) {
        let document = workspace.document();
        self.name.set(&document.draft().name);
        self.tool_caption.set(&tool_caption(workspace));
        self.overview.show(workspace);
        (self.area_tabs).show(document.draft().areas.len(), |&count| self.area_tabs(count));
        (self.palette).show(document.area().theme, |&theme| {
            palette(&self.buttons, theme)
        });
        self.buttons.show(workspace);
    }

    pub fn draw(&self, workspace: &Workspace, now_ms: f64) {
        self.canvas.draw(workspace, now_ms);
    }

    pub fn canvas_size(&self) -> (f64, f64) {
        self.canvas.size_css()
    }

    pub fn focus_canvas(&self) {
        self.canvas.focus();
    }

    pub fn show_test_play(&self, play: El) {
        let edit = (self.actions.button("Edit", EditorAction::StopPlaying))
            .class("teal back-to-edit")
            .attr("tabindex", "-1")
            .label("Edit")
            .child(el("kbd", "for-keyboard").text("P"));
        self.root.set_hidden(true);
        self.test_play
            .set(el("div", "slot").child(play).child(edit));
    }

    pub fn hide_test_play(&self) {
        self.test_play.clear();
        self.root.set_hidden(false);
        self.canvas.focus();
    }

    fn area_tabs(&self, count: usize) -> El {
        let tab = |label: &str, text: &str, operation| {
            self.buttons.button(label, Press(operation)).text(text)
        };
        let mut tabs = vec![tab("Main area", "Main", Operation::ShowArea(0))];
        for index in 1..count as u8 {
            let label = format!("Area {index}");
            tabs.push(tab(&label, &index.to_string(), Operation::ShowArea(index)));
        }
        tabs.push(tab("Add an area", "+", Operation::Change(Change::AddArea)));
        let group = el("div", "areas").attr("role", "group").label("Areas");
        group.children(tabs)
    }
}

fn tool_caption(workspace: &Workspace) -> String {
    let spec = TOOLS.iter().find(|spec| spec.2 == take(workspace.tool()));
    let tool = spec.map_or("", |spec| spec.0);
    match workspace.tool() {
        Tool::Draw | Tool::Rectangle => format!("{tool}: {}", workspace.brush().name()),
        Tool::Stretch => format!("{tool}: drag right or left"),
        Tool::Erase | Tool::Pan => tool.to_owned(),
    }
}
