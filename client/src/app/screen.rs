//! What a screen is.

use std::cell::Cell;
use std::rc::Rc;

use web_sys::KeyboardEvent;

use super::{App, Link, Playtest};
use crate::platform::clock::Frame;
use crate::ui::El;

/// A shortcut, from the keyboard or a gamepad. None comes while typing or under a dialog.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Command {
    /// Esc, or a gamepad's B outside play. Left unhandled, it presses the view's `.back` button.
    Back,
    /// P, or a gamepad's Start. Left unhandled, Start presses the focused control.
    Pause,
    /// R, or a gamepad's Y.
    Retry,
    /// Enter while no control has the focus.
    Confirm,
    /// The window lost the focus or was hidden.
    Away,
}

/// One address of the page. It is dropped, with its view and listeners, on leaving.
///
/// Handlers in the view share the screen, so its methods take `&self`, and its state is in cells.
pub trait Screen {
    /// Called once, on entering.
    fn view(self: Rc<Self>) -> El;

    /// What `window.flagrush.state()` reports.
    fn playtest(&self) -> Playtest;

    /// Called before each repaint. A screen that does not draw keeps the live scene behind it.
    fn frame(self: Rc<Self>, app: &'static App, frame: Frame) {
        app.draw_backdrop(frame);
    }

    /// While true, the game's keys and gamepad buttons drive the racer and leave the menus alone.
    fn is_steering(&self) -> bool {
        false
    }

    /// Returns whether the command was handled.
    fn command(self: Rc<Self>, _command: Command) -> bool {
        false
    }

    /// Sees each key press first, unless the player is typing. Returns whether it was handled.
    fn key(self: Rc<Self>, _event: &KeyboardEvent) -> bool {
        false
    }

    /// Called when [`App::link`] or what the server says of itself has changed.
    fn server_changed(self: Rc<Self>) {}
}

/// A screen that is only a view over the live scene.
pub fn still(name: &'static str, view: El) -> Rc<dyn Screen> {
    Rc::new(Still {
        name,
        view: Cell::new(Some(view)),
        reopener: None,
    })
}

/// Like [`still`], but the address is opened again when the server comes back.
pub fn until_server(app: &'static App, name: &'static str, view: El) -> Rc<dyn Screen> {
    Rc::new(Still {
        name,
        view: Cell::new(Some(view)),
        reopener: Some(app),
    })
}

struct Still {
    reopener: Option<&'static App>,
    name: &'static str,
    view: Cell<Option<El>>,
}

impl Screen for Still {
    fn view(self: Rc<Self>) -> El {
        self.view.take().unwrap_or_else(|| crate::ui::el("div", ""))
    }

    fn playtest(&self) -> Playtest {
        Playtest::menu(self.name)
    }

    fn server_changed(self: Rc<Self>) {
        if let Some(app) = self.reopener.filter(|app| app.link() == Link::Online) {
            app.go(&app.address());
        }
    }
}
