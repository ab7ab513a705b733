//! The parts that a solo game's banners and panels are made of.

use flagrush_shared::level::{Area, Theme};

use crate::draw::pictures::{self, Icon};
use crate::ui::{self, El, el};

/// The large line of a banner. It may be a name that someone typed.
pub fn headline(text: &str) -> El {
    ui::heading("").child(el("bdi", "").text(text))
}

pub fn gap(gap_ms: i32) -> El {
    el("span", if gap_ms > 0 { "bad" } else { "good" }).text(&ui::gap(gap_ms))
}

/// The one figure that a panel is about.
pub fn figure(text: &str) -> El {
    el("p", "figure").text(text)
}

pub fn tally(lines: &[(Icon, &str, u32)]) -> El {
    let line = |&(icon, label, value): &(Icon, &str, u32)| {
        el("div", "")
            .child(ui::icon(icon))
            .child(el("dt", "").text(label))
            .child(el("dd", "").text(&value.to_string()))
    };
    el("dl", "tally").children(lines.iter().map(line).collect())
}

/// A heading, the facts of the run, anything that asks the player something, and the buttons.
/// Where the screen is short only the facts scroll, so the rest is always in view.
pub fn results(title: &str, facts: Vec<El>, question: Option<El>, buttons: Vec<El>) -> El {
    ui::panel(vec![
        ui::heading(title),
        el("div", "results-facts").children(facts),
    ])
    .class("results")
    .maybe(question)
    .child(ui::row(buttons))
}

/// The address of the solo menu's tab for a world, or for the levels that are in none.
pub fn menu_address(world: Option<u8>) -> String {
    world.map_or_else(|| "solo/extra".into(), |world| format!("solo/{world}"))
}

/// A picture of an area as it would look in `theme`.
pub fn themed_thumbnail(area: &Area, theme: Theme) -> El {
    let mut area = area.clone();
    area.theme = theme;
    ui::picture(pictures::thumbnail(&area), "land")
}
