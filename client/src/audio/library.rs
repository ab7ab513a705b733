//! Which piece and which effect goes with what.

use flagrush_shared::level::Theme;
use flagrush_shared::sim::{EventKind, Kind};

macro_rules! music_file {
    ($name:literal) => {
        include_str!(concat!("../../../static/music/", $name, ".txt"))
    };
}

pub const VOICES: &str = music_file!("voices");
pub const EFFECTS: &str = music_file!("effects");
/// The effect that announces a low clock.
pub const HURRY: &str = "hurry";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Music {
    Title,
    Lobby,
    Boss,
    Ending,
    Theme(Theme),
}

impl Music {
    pub(super) fn text(self) -> &'static str {
        match self {
            Music::Title => music_file!("title"),
            Music::Lobby => music_file!("lobby"),
            Music::Boss => music_file!("boss"),
            Music::Ending => music_file!("ending"),
            Music::Theme(Theme::Overworld) => music_file!("overworld"),
            Music::Theme(Theme::Valley) => music_file!("valley"),
            Music::Theme(Theme::Sky) => music_file!("sky"),
            Music::Theme(Theme::Fortress) => music_file!("fortress"),
            Music::Theme(Theme::Dusk) => music_file!("dusk"),
            Music::Theme(Theme::Orchard) => music_file!("orchard"),
            Music::Theme(Theme::Underground) => music_file!("underground"),
            Music::Theme(Theme::Castle) => music_file!("castle"),
            Music::Theme(Theme::Graveyard) => music_file!("graveyard"),
            Music::Theme(Theme::Halls) => music_file!("halls"),
            Music::Theme(Theme::Tower) => music_file!("tower"),
        }
    }
}

/// A sound that a screen asks for, as opposed to one that the simulation causes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cue {
    Move,
    Select,
    Back,
    Error,
    Pause,
    /// Each of 3, 2 and 1.
    Count,
    Go,
    /// One step of a bonus counting up.
    Tally,
    Cleared,
    GameOver,
    Victory,
    Podium,
    Medal,
    Emote,
    Join,
    Paint,
    Erase,
}

impl Cue {
    pub(super) fn effect(self) -> &'static str {
        match self {
            Cue::Move => "move",
            Cue::Select => "select",
            Cue::Back => "back",
            Cue::Error => "error",
            Cue::Pause => "pause",
            Cue::Count => "count",
            Cue::Go => "go",
            Cue::Tally => "tally",
            Cue::Cleared => "cleared",
            Cue::GameOver => "game-over",
            Cue::Victory => "victory",
            Cue::Podium => "podium",
            Cue::Medal => "medal",
            Cue::Emote => "emote",
            Cue::Join => "join",
            Cue::Paint => "paint",
            Cue::Erase => "erase",
        }
    }

    /// Whether it is a tune of its own, which would clash with the music.
    pub(super) fn is_jingle(self) -> bool {
        matches!(
            self,
            Cue::Cleared | Cue::GameOver | Cue::Victory | Cue::Podium
        )
    }
}

pub fn effect_of(event: EventKind) -> &'static str {
    match event {
        EventKind::Jumped => "jump",
        EventKind::Landed => "land",
        EventKind::HitWall | EventKind::Bumped(_) => "bump",
        EventKind::Sprang => "spring",
        EventKind::Boosted => "boost",
        EventKind::RingEntered => "ring",
        EventKind::AirJumped => "air-jump",
        EventKind::Launched => "launch",
        EventKind::Mired => "mud",
        EventKind::CoinPaid => "block",
        EventKind::CoinTaken => "coin",
        EventKind::BrickSmashed => "smash",
        EventKind::ItemRose(_) => "sprout",
        EventKind::ItemTaken(Kind::Comet) => "comet",
        EventKind::ItemTaken(Kind::Life) => "life",
        EventKind::ItemTaken(_) => "grow",
        EventKind::Checkpoint(_) => "checkpoint",
        EventKind::Stomped => "stomp",
        EventKind::ShellKicked => "kick",
        EventKind::Struck(kind) if kind.is_monster() => "hit",
        EventKind::Struck(_) => "knock",
        EventKind::Beaten {
            kind: Kind::Boss, ..
        } => "boss-down",
        EventKind::Beaten { kind, .. } if kind.is_monster() => "slain",
        EventKind::Beaten { .. } => "burst",
        EventKind::Tell(Kind::Boss) => "roar",
        EventKind::Tell(Kind::Ghost) => "moan",
        EventKind::Tell(Kind::Bat) => "squeak",
        EventKind::Tell(Kind::Skeleton) => "rattle",
        EventKind::Tell(Kind::Shambler) => "groan",
        EventKind::Tell(_) => "rustle",
        EventKind::Thrown(Kind::Fireball) => "fire",
        EventKind::Thrown(Kind::Wave) => "quake",
        EventKind::Thrown(_) => "throw",
        EventKind::Fizzled(_) => "fizzle",
        EventKind::Swung => "swing",
        EventKind::Cracked => "crack",
        EventKind::CandleSnuffed => "candle",
        EventKind::Healed => "heal",
        EventKind::LedgeCracked => "creak",
        EventKind::LedgeFell => "crumble",
        EventKind::Hurt => "hurt",
        EventKind::Died(_) => "death",
        EventKind::Respawned => "respawn",
        EventKind::BubbleFormed => "bubble",
        EventKind::BubblePopped => "pop",
        EventKind::EnteredPipe => "pipe",
        EventKind::LeftPipe => "emerge",
        EventKind::Finished => "finish",
    }
}
