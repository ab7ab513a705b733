//! How racers are told apart: by fur, by scarf and by what is on their head.

use super::palette::Ramp;

pub struct Look {
    pub name: &'static str,
    /// The fur's colour, light enough to read on a dark panel.
    pub css: &'static str,
    pub(super) fur: Ramp,
    pub(super) scarf: Ramp,
}

/// In the order of the frames of `hero_hat`.
pub static LOOKS: [Look; flagrush_shared::room::limits::LOOKS as usize] = [
    look("Coral goggles", "#f76e55", b"bcde", b"qrst"),
    look("Blue top hat", "#50a2f2", b"vwxy", b"fghi"),
    look("Green daisy", "#74c44b", b"lmno", b"aFGH"),
    look("Yellow propeller", "#ffd94f", b"ghij", b"abcd"),
    look("Violet pirate", "#bc76d8", b"BCDE", b"fghi"),
    look("Pink headphones", "#ec5c9b", b"aFGH", b"qrst"),
    look("Teal horns", "#3fccb6", b"qrst", b"bcde"),
    look("Orange wizard", "#f8ab2a", b"fghi", b"uvwx"),
    look("Brown sprout", "#b57949", b"JKLM", b"lmno"),
    look("White bow", "#dbdeeb", b"4567", b"vwxy"),
    look("Sky halo", "#92d5ff", b"wxyz", b"BCDE"),
    look("Slate shades", "#8886a5", b"1234", b"abcd"),
];

/// What each frame of the `emote` sprite says.
pub const EMOTES: [&str; 6] = ["Nice", "Ha ha", "Wow", "Oh no", "Grr", "Love it"];

const fn look(name: &'static str, css: &'static str, fur: &Ramp, scarf: &Ramp) -> Look {
    Look {
        name,
        css,
        fur: *fur,
        scarf: *scarf,
    }
}

impl Look {
    /// Any number names a look.
    pub fn numbered(look: u8) -> &'static Self {
        &LOOKS[usize::from(look) % LOOKS.len()]
    }
}
