//! The level's name, clock and style, and the area's theme and width.

use flagrush_shared::level::{
    MAX_COLUMNS, MAX_NAME_CHARS, MAX_TIME, Style, Theme, clock_seconds, clock_units,
};
use wasm_bindgen::JsCast;
use web_sys::HtmlInputElement;

use crate::editor::{Change, Document, MIN_COLUMNS, Operation};
use crate::screens::editor::action::{ActionSender, EditorAction};
use crate::ui::{self, El, el};

const MAX_NUMBER_CHARS: u32 = 8;

/// Gives the change that typed text asks for and the value as it will be, or what is wrong.
type Parse = fn(&str) -> Result<(Change, String), String>;

pub fn setup(actions: &ActionSender, document: &Document) {
    let (draft, area) = (document.draft(), document.area());
    let (styles, themes) = (Style::ALL.map(Style::name), Theme::ALL.map(Theme::name));
    let remove = EditorAction::Press(Operation::Change(Change::RemoveArea));
    let remove = (area.index > 0).then(|| actions.button("Remove area", remove).class("danger"));
    let done = ui::button("Done", ui::close_dialog).class("teal");
    let content = vec![
        name_field(actions, document),
        number_field(
            actions,
            "Clock, seconds",
            &clock_seconds(draft.time),
            parse_clock,
        ),
        ui::note("In play the clock counts down in units of 0.4 s."),
        choice(actions, "Style", &styles, draft.style as usize, |index| {
            Change::Style(Style::ALL[index])
        }),
        el("h3", "").text(if area.index == 0 {
            "Main area"
        } else {
            "This area"
        }),
        choice(actions, "Theme", &themes, area.theme as usize, |index| {
            Change::Theme(Theme::ALL[index])
        }),
        number_field(
            actions,
            "Columns",
            &area.columns.len().to_string(),
            parse_columns,
        ),
        ui::row(Vec::new()).maybe(remove).child(done),
    ];
    ui::dialog("Setup", vec![ui::stack(content).class("editor-form")]);
}

pub fn name_field(actions: &ActionSender, document: &Document) -> El {
    let actions = actions.clone();
    let name = if document.is_named() {
        &document.draft().name
    } else {
        ""
    };
    ui::text_field("Level name", name, MAX_NAME_CHARS as u32, move |name| {
        send(&actions, Change::Name(name));
    })
}

fn send(actions: &ActionSender, change: Change) {
    actions.send(EditorAction::Apply(Operation::Change(change)));
}

fn parse_clock(text: &str) -> Result<(Change, String), String> {
    let units = clock_units(text).filter(|units| (1..=MAX_TIME).contains(units));
    let [least, most] = [1, MAX_TIME].map(clock_seconds);
    let units =
        units.ok_or_else(|| format!("The clock must be from {least} to {most} seconds."))?;
    Ok((Change::Time(units), clock_seconds(units)))
}

fn parse_columns(text: &str) -> Result<(Change, String), String> {
    match text.trim().parse() {
        Ok(columns @ MIN_COLUMNS..=MAX_COLUMNS) => {
            Ok((Change::Columns(columns), columns.to_string()))
        }
        _ => Err(format!(
            "Columns must be a whole number from {MIN_COLUMNS} to {MAX_COLUMNS}."
        )),
    }
}

/// After each entry it shows the value that the level really has.
fn number_field(actions: &ActionSender, label: &str, value: &str, parse: Parse) -> El {
    let actions = actions.clone();
    ui::text_field(label, value, MAX_NUMBER_CHARS, |_| {}).on("change", move |event| {
        let Some(target) = event.target() else { return };
        let field: HtmlInputElement = target.unchecked_into();
        match parse(&field.value()) {
            Ok((change, value)) => {
                field.set_default_value(&value);
                send(&actions, change);
            }
            Err(reason) => ui::toast(&reason),
        }
        field.set_value(&field.default_value());
    })
}

fn choice(
    actions: &ActionSender,
    label: &str,
    names: &[&str],
    chosen: usize,
    change: fn(usize) -> Change,
) -> El {
    let actions = actions.clone();
    ui::select(label, names, chosen, move |index| {
        send(&actions, change(index))
    })
    .class("capitalised")
}
