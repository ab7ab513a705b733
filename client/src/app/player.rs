//! Who is playing.

use serde::{Deserialize, Serialize};

use super::App;
use crate::draw::LOOKS;
use crate::platform::random;
use crate::platform::storage::{Key, Storage};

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

#[derive(Clone, Serialize, Deserialize)]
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

    pub(super) fn load(storage: &Storage) -> Self {
        storage.load(KEY).unwrap_or_else(|| {
            let player = Self::generate();
            storage.save(KEY, &player);
            player
        })
    }
}

impl App {
    pub fn player(&self) -> Player {
        self.player.borrow().clone()
    }

    pub fn look(&self) -> u8 {
        self.player.borrow().look
    }

    /// Stores the player in this browser. It does not tell the server.
    pub fn set_player(&self, player: Player) {
        self.storage.save(KEY, &player);
        self.player.replace(player);
    }
}
