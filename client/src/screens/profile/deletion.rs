//! "Delete me and my runs".

use crate::records::Records;
use crate::ui::{self, El, el};

const DETAIL: &str = "Your name, runs, replay links and published levels go from this server, and your bests, medals and campaigns from this browser. Settings and level drafts stay. This cannot be undone.";
const UNCONFIRMED: &str = "Deleted from this browser. The server has not confirmed the deletion yet, so this browser keeps asking it.";

pub fn section(records: &'static Records) -> El {
    let control = records.changes.view(
        || records.account().pending_deletion.is_some(),
        move |&is_pending| match is_pending {
            true => el("p", "gold").attr("role", "status").text(UNCONFIRMED),
            false => ui::row(vec![
                ui::button("Delete me and my runs", move || confirm(records)).class("danger"),
            ]),
        },
    );
    el("div", "slot").child(ui::heading("Leave")).child(control)
}

fn confirm(records: &'static Records) {
    // With a server, `Records` reports the outcome once it is known.
    let delete = || match records.delete_player() {
        Ok(()) if records.api.is_exported() => {
            ui::toast("Deleted. You start afresh, under a new name.")
        }
        Ok(()) => {}
        Err(reason) => ui::dialog("Nothing was deleted", vec![ui::text(reason)]),
    };
    ui::confirm("Delete everything?", DETAIL, "Delete", Box::new(delete));
}
