//! Who is playing.

use std::cell::RefCell;

use serde::{Deserialize, Serialize};

use crate::draw::LOOKS;
use crate::platform::random;
use crate::platform::storage::{Key, Storage};
use crate::ui::ChangeNotifier;

const KEY: Key = Key {
    name: "player",
    version: 1,
};

const MOODS: [&str; 16] = [
    "Swift", "Brave", "Lucky", "Zippy", "Jolly", "Sly", "Bold", "Nimble", "Sunny", "Dizzy",
    "Plucky", "Cosmic", "Mighty", "Turbo", "Merry", "Wild",
];
const ANIMALS: [&str; 16] = [
    "Otter", "Fox", "Gecko", "Panda", "Lynx", "Heron", "Moth", "Badger", "Koala", "Newt", "Puffin",
    "Yak", "Wombat", "Hare", "Toucan", "Llama",
];

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Player {
    /// 32 hex digits. Records and room seats belong to whoever knows it.
    pub secret: String,
    pub name: String,
    /// An index into [`LOOKS`].
    pub look: u8,
}

impl Player {
    /// A new player with a ready-made name.
    pub fn generate() -> Self {
        let [mood, animal, look, ..] = random().to_le_bytes().map(usize::from);
        Self {
            secret: format!("{:016x}{:016x}", random(), random()),
            name: format!(
                "{} {}",
                MOODS[mood % MOODS.len()],
                ANIMALS[animal % ANIMALS.len()]
            ),
            look: (look % LOOKS.len()) as u8,
        }
    }

    fn load(storage: &Storage) -> Self {
        storage.load(KEY).unwrap_or_else(|| {
            let player = Self::generate();
            storage.save(KEY, &player);
            player
        })
    }
}

/// The player, as this browser stores them. `Records` keeps the server in step.
pub struct Profile {
    pub changes: ChangeNotifier,
    storage: &'static Storage,
    player: RefCell<Player>,
}

impl Profile {
    pub fn new(storage: &'static Storage) -> Self {
        Self {
            changes: ChangeNotifier::default(),
            storage,
            player: RefCell::new(Player::load(storage)),
        }
    }

    /// Follows changes made in other tabs.
    pub fn start(&'static self) {
        let reload = || _ = self.reload();
        self.storage.watch_other_tabs(KEY.name, Box::new(reload));
    }

    /// Reads the stored player, which another tab may have changed a moment ago.
    pub fn reload(&self) -> Player {
        self.replace(Player::load(self.storage));
        self.player()
    }

    pub fn player(&self) -> Player {
        self.player.borrow().clone()
    }

    pub fn name(&self) -> String {
        self.player.borrow().name.clone()
    }

    pub fn secret(&self) -> String {
        self.player.borrow().secret.clone()
    }

    pub fn look(&self) -> u8 {
        self.player.borrow().look
    }

    pub fn set_look(&self, look: u8) {
        self.set_player(Player {
            look,
            ..self.player()
        });
    }

    /// Stores the player without telling the server. To rename, use `Records::rename`.
    pub fn set_player(&self, player: Player) {
        self.storage.save(KEY, &player);
        self.replace(player);
    }

    fn replace(&self, player: Player) {
        if self.player.replace(player.clone()) != player {
            self.changes.notify();
        }
    }
}
