//! The header's choices: how a level looks, and how it is played.

use serde::{Deserialize, Serialize};

/// An area's tile set, backdrop and music. It never affects play.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Theme {
    #[default]
    Overworld,
    Valley,
    Sky,
    Fortress,
    Dusk,
    Orchard,
    Underground,
    Castle,
    Graveyard,
    Halls,
    Tower,
}

impl Theme {
    pub const ALL: [Theme; 11] = [
        Theme::Overworld,
        Theme::Valley,
        Theme::Sky,
        Theme::Fortress,
        Theme::Dusk,
        Theme::Orchard,
        Theme::Underground,
        Theme::Castle,
        Theme::Graveyard,
        Theme::Halls,
        Theme::Tower,
    ];

    /// As it is written in a level file.
    pub const fn name(self) -> &'static str {
        match self {
            Theme::Overworld => "overworld",
            Theme::Valley => "valley",
            Theme::Sky => "sky",
            Theme::Fortress => "fortress",
            Theme::Dusk => "dusk",
            Theme::Orchard => "orchard",
            Theme::Underground => "underground",
            Theme::Castle => "castle",
            Theme::Graveyard => "graveyard",
            Theme::Halls => "halls",
            Theme::Tower => "tower",
        }
    }

    pub fn named(name: &str) -> Option<Theme> {
        (Theme::ALL.into_iter()).find(|theme| theme.name().eq_ignore_ascii_case(name))
    }
}

/// What the racer can do, and what a hit costs.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Style {
    /// A hit takes a power-up, or kills.
    #[default]
    Classic,
    /// The racer has a whip and a health bar.
    Hunter,
}

impl Style {
    pub const ALL: [Style; 2] = [Style::Classic, Style::Hunter];

    /// As it is written in a level file.
    pub const fn name(self) -> &'static str {
        match self {
            Style::Classic => "classic",
            Style::Hunter => "hunter",
        }
    }

    pub fn named(name: &str) -> Option<Style> {
        (Style::ALL.into_iter()).find(|style| style.name().eq_ignore_ascii_case(name))
    }
}
