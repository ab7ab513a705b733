//! The screen that says why an address leads nowhere.

use std::rc::Rc;

use crate::navigation::{Router, Screen, screen_until_online};
use crate::services::Api;
use crate::ui;

/// The address is tried again when the server comes back.
pub fn dead_end(
    api: &'static Api,
    router: &'static Router,
    title: &str,
    reason: &str,
) -> Rc<dyn Screen> {
    let way_on = ui::link("Main menu", "").class("primary").focused();
    let page = ui::page(title, "", vec![ui::text(reason), way_on]);
    screen_until_online(api, router, "not-found", page)
}
