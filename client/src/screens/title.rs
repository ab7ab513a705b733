//! The title screen.

use std::rc::Rc;

use crate::app::App;
use crate::draw::pictures::{self, Icon};
use crate::navigation::{Screen, static_screen};
use crate::platform::device;
use crate::records::Records;
use crate::services::{Api, Installer, Profile, ServerStatus};
use crate::ui::{self, El, el};
use crate::widgets;

pub fn open(app: &App, _head: &str, _rest: &str) -> Rc<dyn Screen> {
    let (api, router) = (app.api, app.router);
    let choice = |label, address, icon, colour| {
        ui::link("", address)
            .class(colour)
            .child(ui::icon(icon))
            .text(label)
    };
    let main = el("nav", "title-main").label("Play").children(vec![
        choice("Play solo", "solo", Icon::Flag, "primary").focused(),
        choice("Race friends", "room", Icon::Bolt, "coral"),
        choice("High scores", "scores", Icon::Trophy, "teal"),
    ]);
    let more = el("nav", "title-more").label("More").children(vec![
        ui::button("Join by code", move || {
            widgets::ask_for_room_code(api, router)
        }),
        ui::link("Race bots", "bots"),
        ui::link("Endless", "endless"),
        ui::link("Editor", "editor"),
        ui::link("More levels", "levels"),
    ]);
    let top = el("div", "title-top").children(vec![
        ui::link("Settings", "settings").class("small"),
        server_status(api),
        profile_link(app.profile),
    ]);
    let logo = el("h1", "")
        .label("Flagrush")
        .child(ui::picture(pictures::logo(), "logo"));
    let more = more.maybe(ios_button(app.records, app.installer));
    static_screen(
        "title",
        el("section", "title").children(vec![logo, main, more, top]),
    )
}

/// Safari never offers to install a page, so the game does. The installed app starts empty, so
/// until it has been used it offers to fetch the player's records.
fn ios_button(records: &'static Records, installer: &'static Installer) -> Option<El> {
    if device::is_ios_browser_tab() {
        let explain = move || {
            ui::dialog(
                "Install",
                vec![widgets::offline_help(records.api, installer)],
            )
        };
        return Some(ui::button("Install", explain));
    }
    let is_unused = records.account() == Default::default() && !records.api.is_exported();
    (device::is_ios() && is_unused).then(|| ui::link("Bring my records", "profile/recover"))
}

fn server_status(api: &'static Api) -> El {
    let text = api.changes.view(
        || api.status(),
        |status| {
            el("span", "").text(match status {
                ServerStatus::Online => "",
                ServerStatus::Offline => "Offline",
                ServerStatus::Exported => "Offline copy",
            })
        },
    );
    el("span", "title-status")
        .attr("role", "status")
        .child(text)
}

fn profile_link(profile: &'static Profile) -> El {
    profile.changes.view(
        || profile.player(),
        |player| {
            ui::link("", "profile")
                .class("small")
                .label("Your profile")
                .child(ui::picture(pictures::portrait(player.look), "icon"))
                .child(ui::name(&player.name))
        },
    )
}
