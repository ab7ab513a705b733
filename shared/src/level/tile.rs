//! The tile table: every character that a level file can hold.

use super::Style;

/// What sort of thing a tile is. The editor's palette is arranged by this.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Group {
    Terrain,
    Speed,
    Block,
    Pipe,
    Marker,
    Pickup,
    Hazard,
    Creature,
    Monster,
}

const SOLID: bool = true;
const OPEN: bool = false;

macro_rules! tiles {
    ($($tile:ident $glyph:literal $group:ident $solid:ident $name:literal,)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        pub enum Tile {
            $(#[doc = $name] $tile,)*
        }

        impl Tile {
            pub const ALL: &[Tile] = &[$(Tile::$tile,)*];

            pub const fn from_glyph(glyph: char) -> Option<Tile> {
                match glyph {
                    $($glyph => Some(Tile::$tile),)*
                    _ => None,
                }
            }

            /// Its character in a level file.
            pub const fn glyph(self) -> char {
                match self { $(Tile::$tile => $glyph,)* }
            }

            pub const fn name(self) -> &'static str {
                match self { $(Tile::$tile => $name,)* }
            }

            pub const fn group(self) -> Group {
                match self { $(Tile::$tile => Group::$group,)* }
            }

            #[inline]
            pub const fn is_solid(self) -> bool {
                match self { $(Tile::$tile => $solid,)* }
            }
        }
    };
}

tiles! {
    Sky           '.' Terrain  OPEN  "Sky",
    Ground        '#' Terrain  SOLID "Ground",
    Stone         '=' Terrain  SOLID "Stone",
    Brick         'b' Terrain  SOLID "Brick",
    Spring        '!' Terrain  SOLID "Spring",
    Ledge         '%' Terrain  SOLID "Crumbling ledge",
    Boost         '+' Speed    SOLID "Boost pad",
    Ring          'O' Speed    OPEN  "Air ring",
    Launcher      '/' Speed    SOLID "Launcher",
    Mud           '_' Speed    SOLID "Mud",
    CoinBlock     '?' Block    SOLID "Coin block",
    Spent         'x' Block    SOLID "Spent block",
    GrowBlock     'G' Block    SOLID "Growth block",
    EmberBlock    'E' Block    SOLID "Ember block",
    CometBlock    'Z' Block    SOLID "Comet block",
    LifeBlock     'L' Block    SOLID "Extra life block",
    MouthLeft     '<' Pipe     SOLID "Pipe mouth, left",
    MouthRight    '>' Pipe     SOLID "Pipe mouth, right",
    PipeLeft      '[' Pipe     SOLID "Pipe body, left",
    PipeRight     ']' Pipe     SOLID "Pipe body, right",
    Entrance      'v' Pipe     SOLID "Entrance pipe",
    Exit          '^' Pipe     SOLID "Exit pipe",
    Link1         '1' Pipe     SOLID "Pipe number 1",
    Link2         '2' Pipe     SOLID "Pipe number 2",
    Link3         '3' Pipe     SOLID "Pipe number 3",
    Link4         '4' Pipe     SOLID "Pipe number 4",
    Link5         '5' Pipe     SOLID "Pipe number 5",
    Link6         '6' Pipe     SOLID "Pipe number 6",
    Link7         '7' Pipe     SOLID "Pipe number 7",
    Link8         '8' Pipe     SOLID "Pipe number 8",
    Link9         '9' Pipe     SOLID "Pipe number 9",
    Start         'S' Marker   OPEN  "Start",
    Checkpoint    'C' Marker   OPEN  "Checkpoint",
    Pole          '|' Marker   OPEN  "Flagpole",
    Flag          'F' Marker   OPEN  "Flag",
    Coin          'o' Pickup   OPEN  "Loose coin",
    Candle        'i' Pickup   OPEN  "Coin candle",
    HealingCandle 'j' Pickup   OPEN  "Healing candle",
    Spikes        '*' Hazard   OPEN  "Spikes",
    Lava          '~' Hazard   OPEN  "Lava",
    Walker        'w' Creature OPEN  "Walker",
    Shelled       's' Creature OPEN  "Shelled walker",
    Hopper        'h' Creature OPEN  "Hopper",
    Flyer         'f' Creature OPEN  "Flyer",
    Lurker        'p' Creature OPEN  "Pipe lurker",
    Shambler      'z' Monster  OPEN  "Shambler",
    Ghost         'g' Monster  OPEN  "Ghost",
    Bat           'm' Monster  OPEN  "Bat",
    Skeleton      'k' Monster  OPEN  "Skeleton",
    Boss          'B' Monster  OPEN  "Boss",
}

impl Tile {
    /// Whether a creature or a monster starts here.
    pub const fn is_creature(self) -> bool {
        matches!(self.group(), Group::Creature | Group::Monster)
    }

    /// The number on the right half of a marked pipe's mouth.
    pub const fn link(self) -> Option<u32> {
        self.glyph().to_digit(10)
    }

    /// What a run leaves here once it has bumped, taken, broken or beaten this tile.
    #[inline]
    pub const fn used(self) -> Tile {
        match (self, self.group()) {
            (_, Group::Block) => Tile::Spent,
            (Tile::Brick | Tile::Ledge, _) => Tile::Sky,
            (_, Group::Pickup | Group::Creature | Group::Monster) => Tile::Sky,
            _ => self,
        }
    }

    /// The one style of play in which this tile works, if it does not work in both.
    pub const fn style(self) -> Option<Style> {
        match self {
            Tile::GrowBlock | Tile::EmberBlock => Some(Style::Classic),
            Tile::Candle | Tile::HealingCandle | Tile::Boss => Some(Style::Hunter),
            _ => None,
        }
    }
}
