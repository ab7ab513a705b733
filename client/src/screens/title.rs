//! The title screen.

use std::rc::Rc;

use wasm_bindgen::JsCast;
use web_sys::HtmlInputElement;

use super::settings;
use crate::app::{App, Link, Playtest, Screen};
use crate::draw::pictures::{self, Icon};
use crate::platform::{device, http::escape};
use crate::ui::{self, El, Label, el};

struct Title {
    app: &'static App,
    status: Label,
}

pub fn open(app: &'static App, _head: &str, _rest: &str) -> Rc<dyn Screen> {
    Rc::new(Title {
        app,
        status: Label::new("title-status"),
    })
}

impl Screen for Title {
    fn view(self: Rc<Self>) -> El {
        let app = self.app;
        let choice = |label, address, icon, colour| {
            ui::link("", address)
                .class(colour)
                .child(ui::icon(icon))
                .text(label)
        };
        let main = vec![
            choice("Play solo", "solo", Icon::Flag, "primary").focused(),
            choice("Race friends", "room", Icon::Bolt, "coral"),
            choice("High scores", "scores", Icon::Trophy, "teal"),
        ];
        let more = vec![
            ui::button("Join by code", move || ask_for_code(app)),
            ui::link("Race bots", "bots"),
            ui::link("Endless", "endless"),
            ui::link("Editor", "editor"),
            ui::link("More levels", "levels"),
        ];
        // Safari never offers to install a page, so the game has to.
        let install = device::is_ios_browser_tab().then(|| {
            ui::button("Install", move || {
                ui::dialog("Install", vec![settings::offline(app)])
            })
        });
        let player = app.player();
        let profile = ui::link("", "profile").class("small").label("Your profile");
        let profile = profile
            .child(ui::picture(pictures::portrait(player.look), "icon"))
            .child(ui::name(&player.name));
        let status = self.status.el().attr("role", "status");
        self.server_changed();
        el("section", "title")
            .child(
                el("h1", "")
                    .label("Flagrush")
                    .child(ui::picture(pictures::logo(), "logo")),
            )
            .child(el("nav", "title-main").label("Play").children(main))
            .child(
                el("nav", "title-more")
                    .label("More")
                    .children(more)
                    .maybe(install),
            )
            .child(el("div", "title-top").children(vec![
                ui::link("Settings", "settings").class("small"),
                status,
                profile,
            ]))
    }

    fn playtest(&self) -> Playtest {
        Playtest::menu("title")
    }

    fn server_changed(self: Rc<Self>) {
        self.status.set(match self.app.link() {
            Link::Online => "",
            Link::Offline => "Offline",
            Link::Exported => "Offline copy",
        });
    }
}

/// Opens a dialog that joins a room by its code.
pub fn ask_for_code(app: &'static App) {
    if let Some(excuse) = app.link().excuse() {
        return ui::toast(excuse);
    }
    let input = el("input", "code-input")
        .attr("type", "text")
        .label("Room code")
        .focused();
    let input = input
        .flag("required", true)
        .attr("autocapitalize", "characters")
        .attr("autocomplete", "off");
    let field: HtmlInputElement = input.node().unchecked_into();
    let join = el("button", "button primary").text("Join");
    let form = el("form", "stack")
        .child(input)
        .child(join)
        .on("submit", move |event| {
            event.prevent_default();
            // A whole invite link may be pasted in.
            let typed = field.value();
            let code = typed.rsplit('/').next().unwrap_or_default().trim();
            if !code.is_empty() {
                app.go(&format!("room/{}", escape(code)));
            }
        });
    ui::dialog(
        "Join a room",
        vec![
            ui::text("Type the code that is on your friend's screen."),
            form,
        ],
    );
}
