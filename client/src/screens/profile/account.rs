//! Moving to another device with a recovery code, and deleting oneself.

use std::rc::Rc;

use wasm_bindgen::JsCast;
use web_sys::HtmlInputElement;

use crate::app::{App, Link};
use crate::records;
use crate::ui::{self, El, Label, el};

const GROUP_DIGITS: usize = 4;

pub fn account(app: &'static App) -> El {
    let moving = (app.link() != Link::Exported).then(|| {
        let buttons = vec![ui::button("Show code", move || show_code(app)), ui::button("Enter a code", move || ask_for_code(app))];
        let about = ui::note("There is no sign-up: a recovery code takes your name and records to another device or address.");
        el("div", "slot").children(vec![ui::heading("Recovery code"), about, ui::row(buttons)])
    });
    let delete = ui::button("Delete me and my runs", move || ask_to_delete(app)).class("danger");
    el("div", "slot")
        .maybe(moving)
        .child(ui::heading("Leave"))
        .child(ui::row(vec![delete]))
}

fn show_code(app: &App) {
    let secret = app.player().secret.to_ascii_uppercase();
    let groups = secret.as_bytes().chunks(GROUP_DIGITS);
    let groups: Vec<&str> = groups
        .filter_map(|group| str::from_utf8(group).ok())
        .collect();
    let plates = groups
        .iter()
        .map(|group| el("span", "").text(group))
        .collect();
    ui::dialog(
        "Recovery code",
        vec![
            ui::text("On your other device, open Profile and choose “Enter a code”."),
            el("p", "code-plates")
                .attr("aria-hidden", "true")
                .children(plates),
            ui::copy_field("Your code", &groups.join("-")).class("recovery"),
            ui::note(
                "Keep it to yourself: whoever has it can race as you, rename you and delete your runs.",
            ),
        ],
    );
}

fn ask_for_code(app: &'static App) {
    let input = el("input", "").attr("type", "text").label("Code").focused();
    let input = input
        .attr("autocomplete", "off")
        .attr("autocapitalize", "characters")
        .attr("spellcheck", "false");
    let field: HtmlInputElement = input.node().unchecked_into();
    let problem = Rc::new(Label::new("bad"));
    let form = el("form", "stack recovery")
        .child(input)
        .child(problem.el().attr("role", "alert"));
    let form = form
        .child(el("button", "button primary").text("Recover"))
        .on("submit", move |event| {
            event.prevent_default();
            let problem = problem.clone();
            let report = move |outcome: Result<(), &str>| match outcome {
                Ok(()) => reopen(app, "Welcome back! Your records are on this device now."),
                Err(reason) => problem.set(reason),
            };
            records::recover(app, &field.value(), Box::new(report));
        });
    let current = ui::note("This browser then stops being ").child(ui::name(&app.player().name));
    let warning = current.text(
        ", whose posted runs stay on the boards. To come back to them, note their code first.",
    );
    ui::dialog("Enter a code", vec![form, warning]);
}

fn ask_to_delete(app: &'static App) {
    let report = move |outcome: Result<(), &str>| match outcome {
        Ok(()) => reopen(app, "Deleted. You start afresh, under a new name."),
        Err(reason) => ui::dialog("Nothing was deleted", vec![ui::text(reason)]),
    };
    let detail = "Your name, runs, replay links and published levels go from this server, and your bests and medals from this browser. This cannot be undone.";
    ui::confirm(
        "Delete everything?",
        detail,
        "Delete",
        Box::new(move || records::delete_player(app, Box::new(report))),
    );
}

/// Shows the screen afresh, for whoever the player is now.
fn reopen(app: &'static App, news: &str) {
    ui::toast(news);
    if app.address() == "profile" {
        app.go("profile");
    }
}
