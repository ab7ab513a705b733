//! "Profile": the player's name and look, their medals, and their standing with the server.

mod account;

use std::cell::RefCell;
use std::rc::Rc;

use flagrush_shared::search::Medal;

use crate::app::{self, App, Link, Player, Screen};
use crate::draw::{LOOKS, pictures};
use crate::platform::set_property;
use crate::records;
use crate::ui::{self, El, Slot, el};

/// In UTF-16 units. The server counts what a reader would call characters, and allows 20.
const LONGEST_NAME: u32 = 64;

pub fn open(app: &'static App, _head: &str, _rest: &str) -> Rc<dyn Screen> {
    let looks = Slot::default();
    let racer = ui::stack(vec![looks.el()]);
    show_looks(app, &looks);
    let posting = (app.link() != Link::Exported).then(|| {
        let ask = ui::toggle("Ask before posting", records::asks_first(app), move |asks| records::set_asks_first(app, asks));
        let about = "Your name and best runs are public on this server. With this on, each solo run waits for your say; races in a room are always posted.";
        ui::stack(vec![ask, ui::note(about)])
    });
    let records = ui::stack(vec![ui::heading("Records")])
        .maybe(posting)
        .child(account::account(app));
    let content = vec![ui::stack(vec![card(app), racer]), records];
    app::still(
        "profile",
        ui::page("Profile", "", content).class("wide profile"),
    )
}

/// The name field, which shows what the server made of the name unless the player is typing.
fn card(app: &'static App) -> El {
    let field = ui::text_field("Name", &app.player().name, LONGEST_NAME, move |name| {
        records::rename(app, &name)
    });
    let input = field.node().last_element_child();
    let shown = RefCell::new(app.player().name);
    let refresh = move || {
        let name = app.player().name;
        let is_new = shown.replace(name.clone()) != name;
        if let Some(input) = input.as_ref().filter(|_| is_new || !ui::focus::is_typing()) {
            set_property(input, "value", &name.into());
        }
    };
    ui::stack(vec![
        records::watch(field, Rc::new(refresh)),
        records::live(Box::new(move || medal_count(app))),
    ])
}

fn medal_count(app: &App) -> El {
    let held: Vec<_> = app
        .tracks()
        .iter()
        .map(|track| records::medal(app, track))
        .collect();
    let mut shelf = el("ul", "medals").label("Medals");
    for medal in Medal::ALL {
        let count = held.iter().filter(|&&held| held >= Some(medal)).count();
        let item = el("li", "")
            .class_if(count > 0, "won")
            .attr("title", medal.name())
            .label(&format!("{}: {count}", medal.name()));
        shelf = shelf.child(
            item.child(ui::icon(records::medal_icon(medal)))
                .text(&count.to_string()),
        );
    }
    shelf
}

fn show_looks(app: &'static App, slot: &Slot) {
    let mut choices = el("div", "looks").attr("role", "group").label("Look");
    for (look, about) in (0..).zip(&LOOKS) {
        let slot = slot.clone();
        let wear = move || {
            app.set_player(Player {
                look,
                ..app.player()
            });
            show_looks(app, &slot);
        };
        let choice = ui::button("", wear)
            .label(about.name)
            .attr("title", about.name)
            .child(ui::picture(pictures::portrait(look), ""));
        choices = choices.child(if look == app.look() {
            choice.attr("aria-pressed", "true").focused()
        } else {
            choice
        });
    }
    slot.set(choices);
}
