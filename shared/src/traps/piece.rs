//! The table of pieces.

use serde::{Deserialize, Serialize};

use crate::level::Tile;

/// How a piece is fixed to the course.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mount {
    /// Anywhere in the open.
    Floating,
    /// On top of something solid.
    Standing,
    /// In place of the top of the course's own ground.
    Sunk,
    /// The same, and all the way down.
    Dug,
    /// On another piece, which it removes.
    Erasing,
}

/// What a builder would want it for. An offer has one piece of each role.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Hazard,
    Creature,
    /// It helps, tempts or gets in the way, according to where it is.
    Tool,
}

macro_rules! pieces {
    ($($piece:ident $role:ident $mount:ident $shape:tt $name:literal,)*) => {
        /// Stored rooms hold these by name.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
        pub enum Piece {
            $($piece,)*
        }

        impl Piece {
            pub const ALL: &[Piece] = &[$(Piece::$piece,)*];

            pub const fn name(self) -> &'static str {
                match self { $(Piece::$piece => $name,)* }
            }

            pub const fn role(self) -> Role {
                match self { $(Piece::$piece => Role::$role,)* }
            }

            pub const fn mount(self) -> Mount {
                match self { $(Piece::$piece => Mount::$mount,)* }
            }

            /// Its rows from the top, as in a level file.
            const fn shape(self) -> &'static [&'static str] {
                match self { $(Piece::$piece => &$shape,)* }
            }
        }
    };
}

pieces! {
    Spikes   Hazard   Standing ["**"]             "Spikes",
    Lava     Hazard   Sunk     ["~~"]             "Lava",
    Hole     Hazard   Dug      [".."]             "Hole",
    Walker   Creature Standing ["w"]              "Grumblegrub",
    Shelled  Creature Standing ["s"]              "Tocksnail",
    Hopper   Creature Standing ["h"]              "Coilfrog",
    Flyer    Creature Floating ["f"]              "Lampmoth",
    Lurker   Creature Standing ["p.", "<>"]       "Spine Eel",
    Spring   Tool     Sunk     ["!"]              "Spring",
    Boost    Tool     Sunk     ["++"]             "Boost pad",
    Launcher Tool     Sunk     ["/"]              "Launcher",
    Mud      Tool     Sunk     ["___"]            "Mud",
    Ring     Tool     Floating ["O"]              "Air ring",
    Ledge    Tool     Floating ["%%%"]            "Crumbling ledge",
    Bricks   Tool     Floating ["bbb"]            "Bricks",
    Wall     Tool     Floating ["=", "=", "="]    "Wall",
    Coins    Tool     Floating ["ooo"]            "Coins",
    Honey    Tool     Floating ["G"]              "Honey block",
    Eraser   Tool     Erasing  ["."]              "Eraser",
}

impl Piece {
    pub const fn width(self) -> i32 {
        self.shape()[0].len() as i32
    }

    pub const fn height(self) -> i32 {
        self.shape().len() as i32
    }
}

/// A piece, with the place of its bottom left cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Placed {
    pub piece: Piece,
    pub column: u8,
    pub row: u8,
}

impl Placed {
    pub fn new(piece: Piece, column: i32, row: i32) -> Placed {
        let byte = |number: i32| number.clamp(0, u8::MAX.into()) as u8;
        Placed {
            piece,
            column: byte(column),
            row: byte(row),
        }
    }

    pub fn columns(self) -> std::ops::Range<i32> {
        self.column.into()..i32::from(self.column) + self.piece.width()
    }

    /// The column, row and tile of each cell of its shape.
    pub fn tiles(self) -> impl Iterator<Item = (i32, i32, Tile)> {
        let top = i32::from(self.row) + 1 - self.piece.height();
        (top..)
            .zip(self.piece.shape())
            .flat_map(move |(row, line)| {
                let tiles = line.chars().filter_map(Tile::from_glyph);
                (self.columns().zip(tiles)).map(move |(column, tile)| (column, row, tile))
            })
    }
}
