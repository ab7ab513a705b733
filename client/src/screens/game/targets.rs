//! What a finished time trial has still to beat: the next medal, the record and the Champion route.

use flagrush_shared::level::{CatalogEntry, Version};
use flagrush_shared::protocol::api::{Board, BoardEntry};
use flagrush_shared::search::Medals;

use super::opponent::CHAMPION;
use super::panels;
use crate::draw::pictures::Icon;
use crate::navigation::Router;
use crate::platform::http::{RequestError, escape};
use crate::records::{self, Records};
use crate::ui::{self, El, Live, el};
use crate::widgets::{self, board_text};

/// A finished run, which each row compares with something.
#[derive(Clone)]
struct Finish {
    router: &'static Router,
    /// Its id, escaped for an address.
    level: String,
    /// A ghost may be raced on an earlier version of the level, which has its own board.
    version: Version,
    time_ms: u32,
}

pub fn targets(
    records: &'static Records,
    router: &'static Router,
    entry: &CatalogEntry,
    time_ms: u32,
) -> El {
    let finish = Finish {
        router,
        level: escape(&entry.id),
        version: entry.level.version,
        time_ms,
    };
    let medals = records::medals(entry);
    let list = el("ul", "targets")
        .maybe(medals.and_then(|medals| finish.next_medal_row(medals)))
        .maybe((!records.api.is_exported()).then(|| finish.live_record_row(records)))
        .maybe(medals.map(|medals| finish.champion_row(medals)));
    el("div", "slot")
        .maybe(medals.and_then(|medals| earned_line(medals, time_ms)))
        .child(list)
}

/// The medal that this run earned, whatever the player's best has.
fn earned_line(medals: Medals, time_ms: u32) -> Option<El> {
    let medal = medals.earned(time_ms)?;
    let line = el("p", "earned pixel").child(ui::icon(widgets::medal_icon(medal)));
    Some(line.text(&format!("{} medal", medal.name())))
}

fn row(icon: Icon, words: El) -> El {
    el("li", "").child(ui::icon(icon)).child(words)
}

impl Finish {
    fn gap_to(&self, target_ms: u32) -> El {
        panels::gap(self.time_ms as i32 - target_ms as i32)
    }

    fn race_button(&self, label: &str, address: String) -> El {
        let router = self.router;
        ui::button("Race", move || router.go(&address))
            .class("small")
            .label(label)
    }

    fn next_medal_row(&self, medals: Medals) -> Option<El> {
        let next = medals.next(Some(self.time_ms))?;
        let target_ms = medals.time_ms(next);
        let words = ui::text(&format!("{} at {}", next.name(), ui::time(target_ms)));
        Some(row(widgets::medal_icon(next), words).child(self.gap_to(target_ms)))
    }

    fn champion_row(&self, medals: Medals) -> El {
        let address = format!("trial/{}/{CHAMPION}", self.level);
        row(Icon::Ghost, ui::text("Champion's ghost"))
            .child(self.gap_to(medals.route_ms()))
            .child(self.race_button("Race the Champion", address))
    }

    /// It holds its place while it loads, and loads again as the run is posted.
    fn live_record_row(&self, records: &'static Records) -> El {
        let live = Live::<Result<Option<BoardEntry>, &'static str>>::default();
        let (view, finish) = (live.el(), self.clone());
        let path = format!("api/boards/{}?limit=1&version={}", self.level, self.version);
        live.show(Err("Record…"), |record| finish.record_row(record));
        let load = move || {
            let (live, finish) = (live.clone(), finish.clone());
            let show = move |board: Result<Board, RequestError>| {
                let record = board.map(|board| board.entries.into_iter().next());
                let record = record.map_err(|_| "The record is not available");
                live.show(record, |record| finish.record_row(record));
            };
            records.api.get(&path, Box::new(show));
        };
        load();
        view.keep(records.changes.subscribe(load))
    }

    fn record_row(&self, record: &Result<Option<BoardEntry>, &str>) -> El {
        let plain = |words| row(Icon::Trophy, ui::text(words));
        let record = match record {
            Err(words) => return plain(words).class("muted"),
            Ok(None) => return plain("No record yet").class("muted"),
            Ok(Some(record)) if record.you && record.time_ms == self.time_ms => {
                return plain("This is the record!").class("gold");
            }
            Ok(Some(record)) => record,
        };
        let address = board_text::ghost_address(&record.run);
        let holder = if record.you { "you" } else { &record.name };
        let words = ui::text(&format!("Record {} by ", ui::time(record.time_ms)));
        row(Icon::Trophy, words.child(el("bdi", "").text(holder)))
            .child(self.gap_to(record.time_ms))
            .maybe((!record.you).then(|| self.race_button("Race the record", address)))
    }
}
