//! Passing a run on, as a link or as a keys file.

use super::race_address;
use super::theatre::Theatre;
use crate::platform::http::{Failure, escape};
use crate::records;
use crate::screens::room;
use crate::ui::{self, Slot};

pub fn dialog(theatre: &Theatre) {
    let app = theatre.app;
    let to_watch = app.shareable(&format!("replay/{}", escape(&theatre.id)));
    let to_race = race_address(&theatre.board, &theatre.id).map(|address| app.shareable(&address));
    let mut content = vec![ui::copy_field("Link to watch", &to_watch)];
    content.extend(to_race.map(|link| ui::copy_field("Link to race", &link)));
    content.extend(room::local_warning(&to_watch));

    // Unless it is shared, a run is deleted once its player has bettered it.
    let promise = Slot::default();
    content.push(promise.el());
    let note = move |shared: Result<(), Failure>| {
        promise.set(ui::note(&match shared {
            Ok(()) => "These links last, even once the run has been bettered.".into(),
            Err(failure) => format!(
                "These links last only until the run is bettered ({}).",
                failure.message().trim_end_matches('.')
            ),
        }));
    };
    app.send(
        "POST",
        &format!("api/runs/{}/share", escape(&theatre.id)),
        &(),
        Box::new(note),
    );

    let (board, keys) = (theatre.stored.level.clone(), theatre.stored.keys.clone());
    content.push(ui::button("Download keys file", move || {
        records::download(&board, &keys)
    }));
    ui::dialog("Share this run", content);
}
