//! Where a track is set, and what it is called.

use super::Motif;
use crate::level::Theme;

pub struct Setting {
    pub theme: Theme,
    /// Whether its pits have lava at the bottom.
    pub has_lava: bool,
    /// The first words of its tracks' names, with spaces between.
    pub places: &'static str,
}

const fn setting(theme: Theme, has_lava: bool, places: &'static str) -> Setting {
    Setting {
        theme,
        has_lava,
        places,
    }
}

#[rustfmt::skip]
pub const SETTINGS: [Setting; 11] = [
    setting(Theme::Overworld, false, "Clover Buttercup Meadow Daisy Sunny Thistle Skylark Barley"),
    setting(Theme::Valley, false, "Fern Willow Otter Mossy Bracken Heron Alder Millbrook"),
    setting(Theme::Sky, false, "Cloud Kite Zephyr Feather Nimbus Swallow Breezy Rainbow"),
    setting(Theme::Fortress, false, "Rampart Banner Granite Bastion Trumpet Turret Sentry Flint"),
    setting(Theme::Dusk, false, "Sunset Amber Twilight Firefly Copper Evening Lantern Saffron"),
    setting(Theme::Orchard, false, "Apple Cider Blossom Quince Damson Honey Pippin Bramble"),
    setting(Theme::Underground, false, "Crystal Mole Echo Quartz Badger Glowworm Cobalt Fossil"),
    setting(Theme::Castle, true, "Cinder Dragon Furnace Ember Brimstone Anvil Scorch Magma"),
    setting(Theme::Graveyard, false, "Raven Moonlit Yew Phantom Midnight Owl Misty Cobweb"),
    setting(Theme::Halls, false, "Velvet Candle Marble Banquet Mirror Gargoyle Minstrel Crimson"),
    setting(Theme::Tower, false, "Belfry Clockwork Spire Pendulum Starlit Brass Jackdaw Chime"),
];

/// The last words of the names of tracks with this motif, with spaces between.
pub const fn features(motif: Motif) -> &'static str {
    match motif {
        Motif::Gaps => "Leap Gorge Crossing Chasm Gulch Straits",
        Motif::Hills => "Ridge Heights Steps Climb Terraces Peaks",
        Motif::Creatures => "Warren Stampede Parade Safari Den Patrol",
        Motif::Springs => "Bounce Springs Vault Catapult Fling Hop",
        Motif::Ledges => "Crumble Bridges Ruins Tumble Causeway Rubble",
        Motif::Boosts => "Dash Speedway Express Sprint Rush Flyer",
        Motif::Rings => "Hoops Loop Halo Orbit Circus Skyway",
        Motif::Mud => "Marsh Mire Wallow Bog Puddles Slog",
    }
}
