//! Replay.

use std::rc::Rc;

use crate::app::{self, App, Screen};
use crate::ui;

pub fn open(_app: &'static App, _head: &str, _rest: &str) -> Rc<dyn Screen> {
    app::still("replay", ui::page("Replay", "", Vec::new()))
}
