//! Whose ghost a time trial or a daily run is raced against.

use std::cell::RefCell;
use std::rc::Rc;

use super::screen::GameScreen;
use crate::platform::http::RequestError;
use crate::play::Ghost;
use crate::ui;

#[derive(Clone)]
pub enum Opponent {
    /// Looked up again for each run, since the last one may have beaten it.
    OwnBest,
    /// The id of a run on the server, not fetched yet.
    Stored(String),
    /// Kept for retries: the server drops a run once its player has bettered it.
    Fixed(Ghost),
}

impl Opponent {
    /// From the part of an address that may hold the id of a stored run.
    pub fn from_address(run_id: &str) -> Self {
        match run_id {
            "" => Self::OwnBest,
            _ => Self::Stored(run_id.into()),
        }
    }
}

/// Puts the opponent's ghost on the screen's course, at once or when it has been fetched.
pub fn load_ghost<T: GameScreen>(screen: &Rc<T>, opponent_of: fn(&T) -> &RefCell<Opponent>) {
    let game = screen.game();
    let opponent = opponent_of(screen).borrow().clone();
    let run_id = match opponent {
        Opponent::Fixed(ghost) => return game.state_mut().set_ghost(&ghost),
        Opponent::Stored(run_id) => Some(run_id),
        Opponent::OwnBest => None,
    };
    let (weak, course, is_stored) = (Rc::downgrade(screen), game.course(), run_id.is_some());
    let records = game.services.records;
    let reply = move |answer: Result<Option<Ghost>, RequestError>| {
        let Some(screen) = weak.upgrade() else { return };
        match answer {
            Ok(Some(ghost)) => {
                screen.game().state_mut().set_ghost(&ghost);
                if is_stored {
                    let own = records.own_ghost(&screen.game().course());
                    opponent_of(&screen).replace(match own {
                        Some(own) if own.tape == ghost.tape => Opponent::OwnBest,
                        _ => Opponent::Fixed(ghost),
                    });
                }
            }
            Ok(None) => {}
            Err(error) => ui::toast(&format!("There is no ghost to race. {}", error.message())),
        }
    };
    records.ghost(&course, run_id.as_deref(), Box::new(reply));
}
