//! Medal icons and times.

use flagrush_shared::level::CatalogEntry;
use flagrush_shared::search::Medal;

use crate::draw::pictures::Icon;
use crate::records::{Records, medals};
use crate::ui::{self, El, el};

pub fn medal_icon(medal: Medal) -> Icon {
    match medal {
        Medal::Bronze => Icon::Bronze,
        Medal::Silver => Icon::Silver,
        Medal::Gold => Icon::Gold,
        Medal::Champion => Icon::Star,
    }
}

/// A level's four medals with their times, marking those held and the next.
pub fn medal_list(records: &'static Records, entry: &CatalogEntry) -> El {
    let Some(medals) = medals(entry) else {
        return el("div", "slot");
    };
    let draw = move |&best_ms: &Option<u32>| {
        let held = best_ms.and_then(|best_ms| medals.earned(best_ms));
        let mut list = el("ul", "medals").label("Medals");
        for medal in Medal::ALL {
            let state = match medals.next(best_ms) {
                _ if held >= Some(medal) => "won",
                Some(next) if next == medal => "next",
                _ => "ahead",
            };
            let time = ui::time(medals.time_ms(medal));
            // A medal's time is whole tenths of a second.
            let tenths = time.strip_suffix("00").unwrap_or(&time);
            let item = el("li", state)
                .attr("title", medal.name())
                .label(&format!("{} at {time}: {state}", medal.name()));
            list = list.child(item.child(ui::icon(medal_icon(medal))).text(tenths));
        }
        list
    };
    let entry = entry.clone();
    records
        .changes
        .view(move || records.best_time_ms(&entry), draw)
}

/// The icon of the highest medal that the player holds on a level.
pub fn medal_badge(records: &Records, entry: &CatalogEntry) -> Option<El> {
    records.medal(entry).map(medal_mark)
}

/// A medal's icon, named for screen readers.
pub fn medal_mark(medal: Medal) -> El {
    let badge = ui::icon(medal_icon(medal)).attr("aria-hidden", "false");
    badge.attr("role", "img").label(medal.name())
}

/// Says which medal is next on a level, and at what time.
pub fn next_medal_line(records: &Records, entry: &CatalogEntry) -> Option<El> {
    let medals = medals(entry)?;
    let line = match medals.next(records.best_time_ms(entry)) {
        Some(next) => format!("{} at {}", next.name(), ui::time(medals.time_ms(next))),
        None => "Every medal won".into(),
    };
    Some(el("span", "note").text(&line))
}
