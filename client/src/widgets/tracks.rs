//! The tracks that menus offer, their cards, and the player's streak.

use std::cell::Cell;

use flagrush_shared::course::Course;
use flagrush_shared::track::{Grade, TrackId};

use super::medals::medal_badge;
use crate::draw::pictures::{self, Icon};
use crate::platform::storage;
use crate::records::{Records, Streak};
use crate::services::Levels;
use crate::ui::{self, El, el};

const TAB_ITEM: &str = "suggested-tracks";

thread_local! {
    /// For a browser that blocks storage.
    static SUGGESTED: Cell<Option<[TrackId; 3]>> = const { Cell::new(None) };
}

/// Today's track and one of each grade, which stay the same in this tab until they are shuffled.
pub fn suggested_tracks(today: u32) -> Vec<TrackId> {
    let others = SUGGESTED.get().or_else(|| storage::load_for_tab(TAB_ITEM));
    let others = others.unwrap_or_else(shuffle_tracks);
    [TrackId::of_day(today)].into_iter().chain(others).collect()
}

pub fn shuffle_tracks() -> [TrackId; 3] {
    let tracks = Grade::ALL.map(Levels::random_track);
    SUGGESTED.set(Some(tracks));
    storage::save_for_tab(TAB_ITEM, &tracks);
    tracks
}

/// Today's leads to its page, and any other starts at once.
pub fn track_card(records: &Records, track: TrackId) -> El {
    let (level, today) = (track.level(), records.api.today());
    let is_todays = track == TrackId::of_day(today);
    let (address, caption) = if is_todays {
        ("track".to_owned(), "Today's track")
    } else {
        (format!("trial/{track}"), track.grade.name())
    };
    let best_ms = records.best(&Course::Level(level.clone()));
    // Only a medal needs the route, which takes a search.
    let medal = best_ms.and_then(|_| medal_badge(records, &records.levels.track(track)));
    let picture = el("span", "card-picture")
        .child(ui::picture(pictures::thumbnail(level.main()), ""))
        .child(el("span", "outlined").text(caption))
        .maybe(medal);
    let best = match best_ms {
        Some(best_ms) => el("span", "gold").text(&ui::time(best_ms)),
        None => ui::note("No time yet"),
    };
    let days = records.streak().days_on(today);
    let text = el("span", "card-text")
        .children(vec![ui::name(&level.name), best])
        .maybe((is_todays && days > 0).then(|| ui::note(&streak_text(days))));
    ui::link("", &address)
        .class("card")
        .class_if(is_todays, "todays")
        .children(vec![picture, text])
}

/// The streak, and what the player has to do for it. It keeps itself current.
pub fn streak_line(records: &'static Records) -> El {
    let draw = |&(streak, today): &(Streak, u32)| {
        let words = match (streak.days_on(today), streak.includes(today)) {
            (0, _) => "Finish it to start a streak".into(),
            (days, true) => streak_text(days),
            (days, false) => format!("Finish it to keep your {}", streak_text(days)),
        };
        el("p", "streak")
            .class_if(streak.includes(today), "gold")
            .child(ui::icon(Icon::Bolt))
            .text(&words)
    };
    (records.changes).view(|| (records.streak(), records.api.today()), draw)
}

fn streak_text(days: u32) -> String {
    format!("{days}-day streak")
}
