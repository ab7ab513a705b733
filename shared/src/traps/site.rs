//! Where a piece may go. These rules take no search, so a page applies them as the cursor moves.

use serde::{Deserialize, Serialize};

use super::{Mount, Piece, Placed, TrapCourse};
use crate::level::{ROWS, Tile, column_at};

/// Nothing goes this near the start, a checkpoint or the flagpole.
pub const CLEAR_COLUMNS: i32 = 4;
/// The bottom row is below the line at which a fall ends, and the top two are under the HUD.
const BUILDING_ROWS: std::ops::Range<i32> = 2..ROWS as i32 - 1;
/// How far a piece is moved aside when another builder's has taken its place.
const MAX_NUDGE_COLUMNS: i32 = 3;

/// Why a piece cannot be placed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Rejection {
    #[error("Too near the start, the checkpoint or the flag")]
    KeptClear,
    #[error("Something is in the way")]
    Occupied,
    #[error("It needs level ground")]
    NoGround,
    #[error("Point it at a piece")]
    NothingToErase,
    #[error("There are too many creatures here")]
    Crowded,
    #[error("It would leave no fair way through")]
    Unfair,
    #[error("That piece is not on offer")]
    NotOffered,
}

impl TrapCourse {
    pub fn is_kept_clear(&self, column: i32) -> bool {
        let level = self.starting_level();
        column <= column_at(level.start.0) + CLEAR_COLUMNS
            || column >= level.pole_column - CLEAR_COLUMNS
            || (level.checkpoints.iter()).any(|it| (it.column - column).abs() <= CLEAR_COLUMNS)
    }

    pub fn fit(&self, placed: Placed) -> Result<(), Rejection> {
        let require = |holds: bool, otherwise| if holds { Ok(()) } else { Err(otherwise) };
        let tile = |column, row| self.area().tile(column, row);
        let (columns, row) = (|| placed.columns(), i32::from(placed.row));
        require(
            !columns().any(|it| self.is_kept_clear(it)),
            Rejection::KeptClear,
        )?;
        let is_open = || {
            let mut cells = placed.tiles();
            cells.all(|(column, row, _)| {
                BUILDING_ROWS.contains(&row) && tile(column, row) == Tile::Sky
            })
        };
        match placed.piece.mount() {
            Mount::Floating => require(is_open(), Rejection::Occupied),
            Mount::Standing => {
                require(is_open(), Rejection::Occupied)?;
                let is_firm = |floor: Tile| floor.is_solid() && floor != Tile::Ledge;
                require(
                    columns().all(|it| is_firm(tile(it, row + 1))),
                    Rejection::NoGround,
                )
            }
            Mount::Sunk | Mount::Dug => {
                let cells = self.cells_of(placed);
                let is_built_on = |&(column, row, _): &_| self.owner(column, row).is_some();
                require(!cells.iter().any(is_built_on), Rejection::Occupied)?;
                let is_bed =
                    |column| placed.piece != Piece::Lava || tile(column, row + 1).is_solid();
                let is_ground = |column| tile(column, row).is_solid() && is_bed(column);
                let is_level = BUILDING_ROWS.contains(&row) && columns().all(is_ground);
                require(is_level, Rejection::NoGround)?;
                require(
                    columns().all(|it| tile(it, row - 1) == Tile::Sky),
                    Rejection::Occupied,
                )
            }
            Mount::Erasing => {
                let target = self.owner(placed.column.into(), row);
                require(target.is_some(), Rejection::NothingToErase)
            }
        }
    }

    /// Where a piece fits in a column, from the top down.
    pub fn sites(&self, piece: Piece, column: i32) -> impl Iterator<Item = Placed> + '_ {
        let all = (0..ROWS as i32).map(move |row| Placed::new(piece, column, row));
        all.filter(|&placed| self.fit(placed).is_ok())
    }

    /// The nearest site in the same column, so that aiming needs no precision.
    pub fn snap(&self, aim: Placed) -> Option<Placed> {
        let sites = self.sites(aim.piece, aim.column.into());
        sites.min_by_key(|site| (site.row.abs_diff(aim.row), u8::MAX - site.row))
    }

    /// The same site if it still fits, or else one close by.
    pub fn nudge(&self, placed: Placed) -> Result<Placed, Rejection> {
        let Err(rejection) = self.fit(placed) else {
            return Ok(placed);
        };
        let offsets = (1..=MAX_NUDGE_COLUMNS).flat_map(|columns| [columns, -columns]);
        let aside = |offset| {
            Placed::new(
                placed.piece,
                i32::from(placed.column) + offset,
                placed.row.into(),
            )
        };
        let mut sites = offsets.filter_map(|offset| self.snap(aside(offset)));
        // An eraser that was moved would remove something else.
        let site =
            sites.find(|site| site.row.abs_diff(placed.row) <= 1 && site.piece != Piece::Eraser);
        site.ok_or(rejection)
    }
}
