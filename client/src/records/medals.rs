//! The medals that the player's best times have earned.

use flagrush_shared::course::Course;
use flagrush_shared::run::Run;
use flagrush_shared::search::{Medal, Medals};

use super::{best, live};
use crate::app::{App, Track};
use crate::draw::pictures::Icon;
use crate::ui::{self, El, el};

/// None for a level with no known route.
fn medals(track: &Track) -> Option<Medals> {
    let route = Run::replay(Course::Level(track.level.clone()), track.route.as_ref()?);
    Some(Medals::from_route(route.time_ms()?))
}

fn best_ms(app: &App, track: &Track) -> Option<u32> {
    best(app, &Course::Level(track.level.clone()))
}

/// The highest medal that the player holds on a level.
pub fn medal(app: &App, track: &Track) -> Option<Medal> {
    let best_ms = best_ms(app, track)?;
    medals(track)?.earned(best_ms)
}

pub fn medal_icon(medal: Medal) -> Icon {
    match medal {
        Medal::Bronze => Icon::Bronze,
        Medal::Silver => Icon::Silver,
        Medal::Gold => Icon::Gold,
        Medal::Champion => Icon::Star,
    }
}

/// A level's four medals with their times, marking those held and the next.
pub fn medal_shelf(app: &'static App, track: &Track) -> El {
    let Some(medals) = medals(track) else {
        return el("div", "slot");
    };
    let track = track.clone();
    live(Box::new(move || {
        let best_ms = best_ms(app, &track);
        let held = best_ms.and_then(|best_ms| medals.earned(best_ms));
        let mut shelf = el("ul", "medals").label("Medals");
        for medal in Medal::ALL {
            let state = match medals.next(best_ms) {
                _ if held >= Some(medal) => "won",
                Some(next) if next == medal => "next",
                _ => "ahead",
            };
            let time = ui::time(medals.time_ms(medal));
            let item = el("li", state)
                .attr("title", medal.name())
                .label(&format!("{} at {time}: {state}", medal.name()));
            shelf = shelf.child(item.child(ui::icon(medal_icon(medal))).text(&time));
        }
        shelf
    }))
}

/// The icon of the highest medal that the player holds on a level.
pub fn medal_badge(app: &App, track: &Track) -> Option<El> {
    let medal = medal(app, track)?;
    let badge = ui::icon(medal_icon(medal)).attr("aria-hidden", "false");
    Some(badge.attr("role", "img").label(medal.name()))
}

/// Says which medal is next on a level, and at what time.
pub fn next_medal_line(app: &App, track: &Track) -> Option<El> {
    let medals = medals(track)?;
    let line = match medals.next(best_ms(app, track)) {
        Some(next) => format!("{} at {}", next.name(), ui::time(medals.time_ms(next))),
        None => "Every medal won".into(),
    };
    Some(el("span", "note").text(&line))
}
