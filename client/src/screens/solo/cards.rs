//! The boxes of the solo menu: a campaign, a time trial and an endless mode.

use flagrush_shared::course::Course;
use flagrush_shared::level::CatalogEntry;
use flagrush_shared::level::Theme;
use flagrush_shared::run::Run;

use super::tabs::CampaignSummary;
use crate::draw::pictures::{self, Icon};
use crate::platform::http::escape;
use crate::records::Records;
use crate::screens::game::campaign::{CampaignStarter, world_name};
use crate::screens::game::themed_thumbnail;
use crate::ui::{self, El, el};
use crate::widgets;

pub fn campaign_box(starter: CampaignStarter, summary: &CampaignSummary) -> El {
    let world = summary.world;
    let start_button = |label: &str, id: &str| {
        let id = id.to_owned();
        ui::button(label, move || starter.start(world, &id))
    };
    let level_button = |(id, is_open): &(String, bool)| {
        start_button(id, id)
            .class("small")
            .flag("disabled", !is_open)
            .maybe((!is_open).then(|| ui::icon(Icon::Lock)))
    };
    let levels = ui::row(summary.levels.iter().map(level_button).collect())
        .attr("role", "group")
        .label("Start from a level");
    let start = match &summary.saved_level {
        Some(level) => ui::link(&format!("Continue at {level}"), level),
        None => start_button("Start campaign", &summary.levels[0].0),
    };
    let about = match summary.best_score {
        None => "Every level in turn, on three lives.".into(),
        Some(best) => format!("Best score: {best}"),
    };
    let loss = summary.is_save_outdated.then(|| {
        ui::note("These levels have changed, so your saved campaign cannot go on.").class("bad")
    });
    let about = ui::stack(vec![ui::heading(world_name(world)), ui::note(&about)]);
    el("div", "campaign")
        .child(about.maybe(loss).child(levels))
        .child(start.class("primary").focused())
}

fn card(address: &str, picture: El, text: El) -> El {
    ui::link("", address)
        .class("card")
        .child(picture.class("card-picture"))
        .child(text.class("card-text"))
}

pub fn trial_card(records: &'static Records, entry: &CatalogEntry, best_ms: Option<u32>) -> El {
    let picture = el("span", "")
        .child(ui::picture(pictures::thumbnail(entry.level.main()), ""))
        .maybe(entry.world.map(|_| el("span", "outlined").text(&entry.id)))
        .maybe(widgets::medal_badge(records, entry));
    let name = if entry.level.name.is_empty() {
        &entry.id
    } else {
        &entry.level.name
    };
    let best = match best_ms {
        Some(best_ms) => el("span", "gold").text(&ui::time(best_ms)),
        None => ui::note("No time yet"),
    };
    let text = el("span", "")
        .children(vec![ui::name(name), best])
        .maybe(widgets::next_medal_line(records, entry));
    card(&format!("trial/{}", escape(&entry.id)), picture, text)
}

/// Takes the seed and the best score of the random course, and of today's.
pub fn endless_cards([random, daily]: [(u32, Option<u32>); 2]) -> El {
    let endless_card = |address, title, about, theme, (seed, best): (u32, Option<u32>)| {
        let picture = themed_thumbnail(Run::new(Course::Endless(seed)).area(), theme);
        let text = el("span", "")
            .children(vec![el("span", "").text(title), ui::note(about)])
            .maybe(best.map(|best| el("span", "gold").text(&format!("Best {best}"))));
        card(address, el("span", "").child(picture), text)
    };
    let about_random = "A new course each time. How far can you get?";
    let about_daily = "One course for everyone today, with its own board.";
    el("div", "cards large").children(vec![
        endless_card(
            "endless",
            "Endless run",
            about_random,
            Theme::Overworld,
            random,
        )
        .focused(),
        endless_card("daily", "Daily run", about_daily, Theme::Dusk, daily),
    ])
}
