//! What the player is told about a run that has just ended.

use super::board_text;
use super::posting::posting_line;
use crate::draw::pictures::Icon;
use crate::records::{Posting, Receipt, Records};
use crate::ui::{self, El, el};

/// Whether the run is a personal best, and how its posting stands. It keeps itself current.
pub fn receipt(records: &'static Records, receipt: &Receipt) -> El {
    let posting = receipt.upload.clone().map(|run| {
        let receipt = receipt.clone();
        let draw = move |posting: &Option<Posting>| {
            el("div", "slot").maybe(
                posting
                    .as_ref()
                    .map(|posting| posting_line(records, &run, posting)),
            )
        };
        records
            .changes
            .view(move || records.posting_of(&receipt), draw)
    });
    el("div", "receipt")
        .class_if(receipt.is_live, "in-room")
        .attr("role", "status")
        .maybe(comparison_with_best(receipt))
        .maybe(posting)
}

fn comparison_with_best(receipt: &Receipt) -> Option<El> {
    let result = receipt.result?;
    let show = |result| board_text::result(result, receipt.is_scored);
    let gap = receipt.previous.map(|previous| {
        let sign = if result < previous { '-' } else { '+' };
        el("span", "muted").text(&format!("{sign}{}", show(result.abs_diff(previous))))
    });
    let line = el("p", "receipt-verdict pixel");
    let line = if receipt.is_best {
        line.class("gold")
            .child(ui::icon(Icon::Trophy))
            .text("Personal best!")
    } else {
        line.text(&format!("Your best: {}", show(receipt.previous?)))
    };
    Some(line.maybe(gap))
}
