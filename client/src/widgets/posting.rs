//! How far a run has got on its way to a board, with what can be done about it.

use flagrush_shared::protocol::api::Saved;

use super::board_text::watch_address;
use crate::platform::files;
use crate::records::{PendingRun, Posting, Records};
use crate::ui::{self, El, button, el};

/// Says that finishes are posted under the player's name. A screen that shows it calls
/// [`Records::acknowledge_notice`] on entering.
pub fn posting_notice(records: &'static Records) -> El {
    if records.api.is_exported() {
        return el("div", "slot");
    }
    let draw = |name: &String| {
        el("p", "note notice")
            .text("Finishes go on this server's public high scores as ")
            .child(ui::name(name))
    };
    records
        .profile
        .changes
        .view(|| records.profile.name(), draw)
}

/// Saves keys text as a file that is named after its board.
pub fn download_keys(board: &str, keys: &str) {
    files::download(&format!("flagrush-{board}.keys"), keys);
}

pub fn posting_line(records: &'static Records, run: &PendingRun, posting: &Posting) -> El {
    let ticket = run.ticket;
    let post = |label| button(label, move || records.post(ticket));
    let download = || {
        let (board, keys) = (run.board.clone(), run.keys.clone());
        button("Keys file", move || download_keys(&board, &keys))
    };
    let not_posted = |reason| ("kept", ui::text(reason), vec![download()]);
    let (class, words, actions) = match posting {
        Posting::Saved(saved) => {
            let run = saved.run.as_ref().filter(|_| saved.rank.is_some());
            let watch = run.map(|run| ui::link("Watch", &watch_address(run)));
            (
                "saved",
                ui::text(&rank_text(saved)),
                watch.into_iter().collect(),
            )
        }
        Posting::Refused(reason) => (
            "refused",
            ui::text(&format!("Refused because {reason}.")),
            vec![post("Try again"), download()],
        ),
        Posting::Held { name, was_removed } => {
            let question = ui::text(if *was_removed {
                "You were deleted from this server. Post your run? Your name will be public again: "
            } else {
                "Post your run? Your name will be public on this server: "
            });
            let actions = vec![
                post("Post").class("teal"),
                ui::link("Change name", "profile"),
            ];
            ("held", question.child(ui::name(name)), actions)
        }
        Posting::Saving(None) => ("saving", ui::text("Saving…"), Vec::new()),
        Posting::Saving(Some(reason)) => (
            "saving",
            ui::text(&format!("Saving is delayed: {reason}.")),
            vec![download()],
        ),
        Posting::Offline => (
            "waiting",
            ui::text("Waiting for the server. Your run will be posted by itself."),
            vec![download()],
        ),
        Posting::Exported => {
            not_posted("This copy posts nothing. A server's High scores can import the keys file.")
        }
        Posting::QueueFull => not_posted(
            "Not posted: too many runs are waiting already. Its keys file can be imported later.",
        ),
        Posting::Dropped => not_posted("Not posted: better runs of yours are waiting."),
    };
    let actions = actions
        .into_iter()
        .map(|action: El| action.class("small"))
        .collect();
    el("div", "posting")
        .class(class)
        .child(words)
        .child(ui::row(actions))
}

fn rank_text(saved: &Saved) -> String {
    let Some(rank) = saved.rank else {
        return "Saved unranked: this server does not have that version of the course.".into();
    };
    let opening = if saved.best {
        "Saved:"
    } else {
        "Saved. Your best is still"
    };
    format!(
        "{opening} {} of {} on the board.",
        ui::ordinal(rank),
        saved.total
    )
}
