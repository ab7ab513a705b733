//! The dialog that posts a run from a keys file.

use std::rc::Rc;

use flagrush_shared::board::BoardName;

use super::chooser::Choose;
use super::unsaved;
use crate::platform::files;
use crate::records::Records;
use crate::services::ServerStatus;
use crate::{ui, widgets};

const ABOUT: &str = "A keys file holds one run, such as one from an offline copy of the game. The server replays it and puts it on its board.";

/// `choose` is given the board that the run is for.
pub fn ask_for_file(records: &'static Records, shown: BoardName, choose: Choose) {
    let status = records.api.status();
    if status == ServerStatus::Exported {
        return ui::toast(status.unavailable_reason().unwrap_or_default());
    }
    let import: Rc<dyn Fn(files::Opened)> = Rc::new(move |file| {
        match file
            .map_err(String::from)
            .and_then(|file| records.import(&file.text, &shown))
        {
            Ok(board) => {
                choose(board);
                unsaved::show_dialog(records);
            }
            Err(reason) => ui::dialog("Not imported", vec![ui::text(&reason)]),
        }
    });
    let open_file = ui::primary("Choose a file", move || files::open(import.clone()));
    ui::dialog(
        "Import a run",
        vec![ui::text(ABOUT), widgets::posting_notice(records), open_file],
    );
    records.acknowledge_notice();
}
