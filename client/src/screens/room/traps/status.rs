//! The line that tells a builder what to do, or why their piece cannot go where it is.

use flagrush_shared::traps::Rejection;

use crate::room::RoomClient;
use crate::ui::{El, el};

#[derive(PartialEq)]
pub enum Status {
    Choosing { placed: usize, left: u8 },
    Refused(Rejection),
    Done { has_placed: bool },
    Watching,
}

impl Status {
    pub fn of(room: &RoomClient) -> Status {
        let mut builders = room
            .session
            .view
            .traps
            .iter()
            .flat_map(|view| &view.builders);
        let own = builders.find(|builder| Some(builder.0) == room.session.seat);
        let (Some(aim), Some(&(_, left))) = (&room.traps.aim, own) else {
            return Status::Watching;
        };
        let placed = aim.hand.placed.len();
        match aim.problem() {
            _ if aim.piece().is_none() => Status::Done {
                has_placed: placed > 0,
            },
            Some(rejection) => Status::Refused(rejection),
            None => Status::Choosing { placed, left },
        }
    }

    pub fn el(&self) -> El {
        let line = |text: &str| el("p", "").child(el("strong", "").text(text));
        match *self {
            Status::Choosing {
                placed: 0,
                left: 2..,
            } => with_controls(line("Behind? Place two!")),
            Status::Choosing { placed: 0, .. } => with_controls(line("Set a trap!")),
            Status::Choosing { .. } => with_controls(line("And one more")),
            Status::Refused(rejection) => line(&rejection.to_string()).class("refused"),
            Status::Done { has_placed: true } => line("Hidden until everyone is done"),
            Status::Done { has_placed: false } => line("Waiting for the others"),
            Status::Watching => line("The others are building"),
        }
    }
}

fn with_controls(line: El) -> El {
    let hint = |device, text| el("span", device).text(text);
    line.children(vec![
        hint(
            "for-keyboard",
            "Click where it goes, or use the arrows and Enter",
        ),
        hint("for-touch", "Tap or drag the course, then press Place"),
        hint("for-gamepad", "Stick moves, Y swaps the piece, A places"),
    ])
}
