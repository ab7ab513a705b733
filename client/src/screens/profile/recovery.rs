//! Moving to another device with a recovery code.

use std::rc::Rc;

use wasm_bindgen::JsCast;
use web_sys::HtmlInputElement;

use crate::records::{Records, Registration, code_groups};
use crate::ui::{self, El, Label, el};

pub fn section(records: &'static Records) -> El {
    let restoring = records.changes.view(
        || records.account().is_restoring,
        |is_restoring| {
            el("div", "slot").maybe(is_restoring.then(|| {
                el("p", "gold")
                    .attr("role", "status")
                    .text("Fetching your bests…")
            }))
        },
    );
    el("div", "slot").children(vec![
        ui::heading("Recovery code"),
        ui::note("There is no sign-up: a recovery code takes your name and records to another device or address."),
        ui::row(vec![ui::button("Show code", move || show_code(records)), ui::button("Enter a code", move || ask_for_code(records))]),
        restoring,
        records.changes.view(|| records.previous_player().map(|player| player.name), move |name| previous_player(records, name.as_deref())),
    ])
}

fn previous_player(records: &'static Records, name: Option<&str>) -> El {
    let Some(name) = name else {
        return el("div", "slot");
    };
    let forget = move || {
        let detail = "Their bests, campaigns and unposted runs go from this browser. What they have posted stays on the server.";
        ui::confirm(
            "Forget that player?",
            detail,
            "Forget",
            Box::new(|| records.forget_previous_player()),
        );
    };
    el("div", "slot").children(vec![
        ui::note("This browser also keeps the records of ").child(ui::name(name)),
        ui::row(vec![
            ui::button("Switch back", || records.switch_to_previous_player()).class("small"),
            ui::button("Forget them", forget).class("small"),
        ]),
    ])
}

pub fn show_code(records: &'static Records) {
    if !records.account().is_removed() {
        records.register();
    }
    let groups = code_groups(&records.profile.secret());
    let plates = groups
        .iter()
        .map(|group| el("span", "").text(group))
        .collect();
    let advice = records.changes.view(
        || records.account().registration,
        |registration| match registration {
            Registration::Registered => {
                ui::text("On your other device, open Profile and choose “Enter a code”.")
            }
            Registration::Removed => ui::text(
                "You were deleted from this server. This code works again once you post a run.",
            )
            .class("gold"),
            _ => ui::text("This code will work once this browser has reached the server.")
                .class("gold"),
        },
    );
    ui::dialog(
        "Recovery code",
        vec![
            advice,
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

pub fn ask_for_code(records: &'static Records) {
    let input = el("input", "")
        .attr("type", "text")
        .attr("autocomplete", "off")
        .attr("autocapitalize", "characters")
        .attr("spellcheck", "false")
        .label("Code")
        .focused();
    let field: HtmlInputElement = input.node().unchecked_into();
    let problem = Rc::new(Label::new("bad"));
    let form = el("form", "stack recovery")
        .child(input)
        .child(problem.el().attr("role", "alert"))
        .child(el("button", "button primary").text("Recover"))
        .on("submit", move |event| {
            event.prevent_default();
            let problem = problem.clone();
            let report = move |outcome: Result<(), &str>| match outcome {
                Ok(()) => ui::close_dialog(),
                Err(reason) => problem.set(reason),
            };
            records.recover(&field.value(), Box::new(report));
        });
    ui::dialog("Enter a code", vec![form, consequences(records)]);
}

fn consequences(records: &Records) -> El {
    let note = ui::note("This browser sets ")
        .child(ui::name(&records.profile.name()))
        .text(" aside, with their bests and unposted runs. You can switch back to them.");
    match records.previous_player() {
        Some(previous) => note
            .text(" It forgets ")
            .child(ui::name(&previous.name))
            .text(" unless the code is theirs."),
        None => note,
    }
}
