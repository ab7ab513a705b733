//! The player's standing with the server: a public name, a recovery code, and leaving.

use flagrush_shared::protocol::api;

use super::shelf::{self, FORMER_NAME};
use super::{Board, adopt_best, courier, today};
use crate::app::{App, Link, Player};
use crate::platform::http::{self, Failure};
use crate::ui::{self, El, el};

const SECRET_DIGITS: usize = 32;

/// Says that finishes are posted under the player's name. Once it has been shown, they are.
pub fn notice(app: &'static App) -> El {
    if app.link() == Link::Exported {
        return el("div", "slot");
    }
    if !shelf::outbox(app).is_told() {
        courier::change_outbox(app, &mut |outbox| outbox.tell());
    }
    shelf::live(Box::new(move || {
        let line =
            el("p", "note notice").text("Finishes go on this server's public high scores as ");
        line.child(ui::name(&app.player().name))
    }))
}

pub fn asks_first(app: &App) -> bool {
    shelf::outbox(app).asks_first
}

pub fn set_asks_first(app: &'static App, asks_first: bool) {
    courier::change_outbox(app, &mut |outbox| outbox.asks_first = asks_first);
}

/// Takes a new name at once. The server cleans it, or says why the old one stays, when it can.
pub fn rename(app: &'static App, typed: &str) {
    let (name, player) = (typed.trim(), app.player());
    if name.is_empty() {
        ui::toast("A name cannot be empty.");
    } else if name != player.name {
        if app.link() != Link::Exported && app.storage.load::<String>(FORMER_NAME).is_none() {
            app.storage.save(FORMER_NAME, &player.name);
        }
        app.set_player(Player {
            name: name.into(),
            ..player
        });
        courier::send(app);
    }
    shelf::announce();
}

/// A recovery code as people type it: in either case, in groups, with look-alike letters.
fn read_code(typed: &str) -> Result<String, &'static str> {
    let digits = typed
        .chars()
        .filter(|&c| c != '-' && !c.is_whitespace())
        .map(|c| match c.to_ascii_lowercase() {
            'o' => '0',
            'i' | 'l' => '1',
            other => other,
        });
    let secret: String = digits.collect();
    if !secret.bytes().all(|digit| digit.is_ascii_hexdigit()) {
        Err("A recovery code has only the digits 0 to 9 and the letters A to F.")
    } else if secret.len() != SECRET_DIGITS {
        Err("A recovery code has 32 characters, in eight groups of four.")
    } else {
        Ok(secret)
    }
}

/// Hears that something was done, or why it was not.
pub type Done = Box<dyn FnOnce(Result<(), &str>)>;

/// Becomes the player whose recovery code this is, and fetches their bests.
pub fn recover(app: &'static App, typed: &str, done: Done) {
    let secret = match read_code(typed) {
        Ok(secret) => secret,
        Err(reason) => return done(Err(reason)),
    };
    let known = secret.clone();
    let take_over = move |reply: Result<api::Player, Failure>| match reply {
        Ok(api::Player { name }) => {
            app.storage.remove(FORMER_NAME);
            app.set_player(Player {
                secret: known,
                name,
                look: app.look(),
            });
            fetch_bests(app);
            shelf::announce();
            done(Ok(()));
        }
        Err(Failure::Refused { status: 404, .. }) => {
            done(Err("No player on this server has that code."))
        }
        Err(failure) => done(Err(failure.message())),
    };
    app.get_as(&secret, "api/player", Box::new(take_over));
}

fn fetch_bests(app: &'static App) {
    let mut boards = vec![Board::Daily(today())];
    boards.extend(app.catalog().worlds().map(Board::World));
    boards.extend(
        app.catalog()
            .entries()
            .iter()
            .map(|entry| Board::Level(entry.id.clone())),
    );
    for board in boards {
        let path = format!("api/boards/{}?limit=1", http::escape(&board.to_string()));
        let adopt = move |page: Result<api::Board, Failure>| {
            _ = page.map(|page| adopt_best(app, &board, &page))
        };
        app.get(&path, Box::new(adopt));
    }
}

/// Deletes the player and their runs, on the server and here, and starts a new player.
pub fn delete_player(app: &'static App, done: Done) {
    // A run that arrived after the deletion would bring the player back.
    if !courier::begin() {
        return done(Err("A run is being saved. Try again in a moment."));
    }
    let forget = move |reply: Result<(), Failure>| {
        let reply = if app.link() == Link::Exported {
            Ok(())
        } else {
            reply
        };
        if reply.is_ok() {
            shelf::clear(app);
            app.set_player(Player::generate());
        }
        courier::finish(app, false);
        done(reply.as_ref().copied().map_err(Failure::message));
    };
    app.send("DELETE", "api/player", &(), Box::new(forget));
}

#[cfg(test)]
mod tests {

    use super::*;

    #[test]
    fn recovery_codes_are_read_as_people_type_them() {
        let secret = "00112233445566778899aabbccddeeff";
        for typed in [
            secret,
            " 0011-2233-4455-6677-8899-AABB-CCDD-EEFF\n",
            "OOlI 2233 4455 6677 8899 aabb ccdd eeff",
        ] {
            assert_eq!(read_code(typed).as_deref(), Ok(secret));
        }
        assert!(
            read_code(&secret[1..])
                .unwrap_err()
                .contains("32 characters")
        );
        assert!(
            read_code(&secret.replace('f', "g"))
                .unwrap_err()
                .contains("A to F")
        );
    }
}
