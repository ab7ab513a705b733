//! `#editor` opens the latest draft, and `#editor/ID` a copy of that level.

mod actions;
mod dialogs;
mod drafts;
mod keyboard;
mod layout;
mod marks;
mod overview;
mod palette;
mod pointer;
mod publish;
mod trial;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use flagrush_shared::level::{Draft, MAX_COLUMNS, Tile};
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, KeyboardEvent};

use crate::app::{App, Command, Playtest, Screen};
use crate::audio::Music;
use crate::draw::{AreaView, Renderer};
use crate::editor::{Brush, Editor, Review, Spot, Tool, Viewport, starter};
use crate::platform::{self, clock::Frame};
use crate::ui::{self, El, Label, el};
use actions::Action;
use layout::Layout;
use pointer::Contact;
use trial::Trial;

/// The checker has this much of each frame, in slices of so many simulated ticks.
const CHECK_MS: f64 = 5.0;
const SLICE_TICKS: u32 = 2000;
/// Where the browser's clock is coarse, this ends the frame's share.
const MOST_SLICES: u32 = 40;

pub fn open(app: &'static App, _head: &str, id: &str) -> Rc<dyn Screen> {
    app.audio.play_music(Music::Lobby);
    let studio = Rc::new(Studio::new(app));
    studio.open_latest();
    if !id.is_empty() {
        studio.start_from(id);
    }
    studio
}

struct Studio {
    app: &'static App,
    editor: RefCell<Editor>,
    /// The name under which the draft is stored.
    draft_id: RefCell<String>,
    /// What was stored under that name when this page last read or wrote it.
    stored_text: RefCell<Option<String>>,
    review: RefCell<Review>,
    tool: Cell<Tool>,
    brush: Cell<Brush>,
    cursor: Cell<Spot>,
    viewport: Cell<Viewport>,
    contacts: RefCell<Vec<Contact>>,
    canvas: HtmlElement,
    stage: RefCell<Renderer>,
    layout: Layout,
    trial: RefCell<Option<Trial>>,
    /// The line that reports on it, while a level waits to be published.
    publishing: Cell<Option<Rc<Label>>>,
}

impl Studio {
    fn new(app: &'static App) -> Studio {
        let canvas = el("canvas", "").node();
        Studio {
            app,
            editor: RefCell::new(Editor::new(starter())),
            draft_id: RefCell::default(),
            stored_text: RefCell::default(),
            review: RefCell::default(),
            tool: Cell::new(Tool::Draw),
            brush: Cell::new(Brush::Tile(Tile::Ground)),
            cursor: Cell::default(),
            viewport: Cell::default(),
            contacts: RefCell::default(),
            stage: RefCell::new(Renderer::new(canvas.clone().unchecked_into())),
            canvas,
            layout: Layout::default(),
            trial: RefCell::default(),
            publishing: Cell::default(),
        }
    }

    /// Puts another draft on the table. It is stored under `id` from its first edit on.
    fn load(self: &Rc<Self>, id: String, draft: Draft) {
        ui::close_dialog();
        self.review.borrow_mut().update(&draft);
        self.editor.replace(Editor::new(draft));
        self.stored_text.replace(self.text_of(&id));
        self.draft_id.replace(id);
        self.viewport.take();
        self.cursor.set((6, 9));
        self.show_draft();
    }

    /// Every change goes through here, so that each finished one is saved, checked and shown.
    fn edit(self: &Rc<Self>, edit: &dyn Fn(&mut Editor)) {
        let mut editor = self.editor.borrow_mut();
        let before = (editor.revision(), editor.area().index);
        edit(&mut editor);
        let after = (editor.revision(), editor.area().index);
        if after.0 != before.0 {
            self.save(editor.draft());
            self.review.borrow_mut().update(editor.draft());
        }
        drop(editor);
        if after != before {
            self.show_draft();
        }
    }

    fn look(&self, change: &dyn Fn(&mut Viewport)) {
        let mut viewport = self.viewport.get();
        change(&mut viewport);
        let editor = self.editor.borrow();
        // A view that followed a shrinking level would drag the pointer further along it.
        let is_stretching = editor.is_stroking() && self.tool.get() == Tool::Stretch;
        viewport.confine(if is_stretching {
            MAX_COLUMNS
        } else {
            editor.area().columns.len()
        });
        self.viewport.set(viewport);
    }

    fn check_a_little(&self) {
        let mut review = self.review.borrow_mut();
        let deadline_ms = platform::now_ms() + CHECK_MS;
        for _ in 0..MOST_SLICES {
            if review.is_done() || platform::now_ms() > deadline_ms {
                break;
            }
            review.advance(SLICE_TICKS);
        }
    }

    fn draw(&self, now_ms: f64) {
        let size_css = (
            self.canvas.client_width().into(),
            self.canvas.client_height().into(),
        );
        self.look(&|viewport| viewport.resize(size_css));
        let (viewport, editor) = (self.viewport.get(), self.editor.borrow());
        let view = AreaView {
            left_px: viewport.left,
            top_px: viewport.top,
            zoom: viewport.zoom(),
        };
        let mut stage = self.stage.borrow_mut();
        let now_ms = if self.app.reduces_motion() {
            0.0
        } else {
            now_ms
        };
        stage.draw_area(editor.area(), editor.draft().style, &view, now_ms);
        self.draw_marks(&stage.overlay(&view), &editor);
        self.layout.overview.show_lens(viewport, editor.area());
        self.layout.overview.show_verdict(&self.review.borrow());
    }
}

impl Screen for Studio {
    fn view(self: Rc<Self>) -> El {
        self.build_view()
    }

    fn playtest(&self) -> Playtest {
        self.trial
            .borrow()
            .as_ref()
            .map_or(Playtest::menu("editor"), Trial::playtest)
    }

    fn frame(self: Rc<Self>, _app: &'static App, frame: Frame) {
        if self.is_on_trial() {
            return self.trial_frame(frame);
        }
        self.scroll_at_edges();
        if !self.editor.borrow().is_stroking() {
            self.check_a_little();
        }
        self.draw(frame.now_ms);

        self.publish_when_checked();
    }

    fn is_steering(&self) -> bool {
        self.trial.borrow().as_ref().is_some_and(Trial::is_steered)
    }

    fn command(self: Rc<Self>, command: Command) -> bool {
        match command {
            Command::Pause => self.act(Action::Play),
            Command::Back => self.end_trial(),
            Command::Retry => _ = self.trial.borrow().as_ref().map(Trial::retry),
            Command::Away => self.edit(&Editor::end_stroke),
            Command::Confirm => {}
        }
        true
    }

    fn key(self: Rc<Self>, event: &KeyboardEvent) -> bool {
        !self.is_on_trial() && self.press(event)
    }
}
