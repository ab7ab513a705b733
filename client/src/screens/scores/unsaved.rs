//! The player's runs that are held, waiting or refused.

use flagrush_shared::board::BoardName;

use crate::records::{PendingRun, Posting, Records};
use crate::ui::{self, El, el};
use crate::widgets::{board_text, posting_line};

/// Counts them, and opens their list. It is absent while there are none.
pub fn button(records: &'static Records) -> El {
    let count = || {
        records
            .queued_runs()
            .iter()
            .filter(|run| run.saved.is_none())
            .count()
    };
    records.changes.view(count, move |count| match count {
        0 => el("div", "slot"),
        count => ui::button(&format!("{count} unsaved"), move || show_dialog(records))
            .class("small coral"),
    })
}

/// Lists them, the latest first. The very latest run shows even if it is saved.
pub fn show_dialog(records: &'static Records) {
    let read = || {
        let latest_first = records.queued_runs().into_iter().rev().enumerate();
        let listed = latest_first.filter(|(age, run)| *age == 0 || run.saved.is_none());
        listed
            .map(|(_, run)| (records.posting(&run), run))
            .collect()
    };
    let draw = move |runs: &Vec<(Posting, PendingRun)>| {
        el("div", "stack unsaved-runs")
            .children(
                runs.iter()
                    .map(|(posting, run)| item(records, run, posting))
                    .collect(),
            )
            .maybe(runs.is_empty().then(|| ui::note("No run is waiting.")))
    };
    ui::dialog("Your runs", vec![records.changes.view(read, draw)]);
}

fn item(records: &'static Records, run: &PendingRun, posting: &Posting) -> El {
    let (board, ticket) = (
        BoardName::parse(&run.board, records.api.today()),
        run.ticket,
    );
    let ranked = run.saved.as_ref().filter(|saved| saved.rank.is_some());
    let result = run
        .result
        .or(ranked.map(|saved| board.figure(saved.time_ms, saved.score)));
    let result =
        result.map(|result| el("span", "pixel gold").text(&board_text::result(result, run.scored)));
    let discard = (run.held || run.refusal.is_some())
        .then(|| ui::button("Discard", move || records.discard(ticket)).class("small"));
    let title = el("span", "grow").child(ui::name(&board_text::title(
        &board,
        &records.levels.catalog(),
    )));
    el("div", "receipt")
        .child(ui::row(vec![title]).maybe(result).maybe(discard))
        .child(posting_line(records, run, posting))
}
