//! Areas as wholes: new ones, their width, and where a racer can stand in them.

use flagrush_shared::level::{Area, Column, Draft, Group, MAX_COLUMNS, ROWS, Theme, Tile};

use super::brush::place_flagpole;
use super::grid::{TilePos, put};

pub const MIN_COLUMNS: usize = 16;
const STARTER_COLUMNS: usize = 60;
const ROOM_COLUMNS: usize = 24;
const FLOOR_ROW: usize = ROWS - 2;

/// The least that can be played: a floor, a start and a flagpole.
pub fn starter() -> Draft {
    let mut draft = Draft::blank(STARTER_COLUMNS);
    let area = &mut draft.areas[0];
    for column in &mut area.columns {
        column[FLOOR_ROW..].fill(Tile::Ground);
    }
    put(area, (3, FLOOR_ROW as i32 - 1), Tile::Start);
    place_flagpole(area, (STARTER_COLUMNS as i32 - 6, 0));
    draft
}

/// A closed room, for pipes to lead to.
pub(super) fn room(index: u8) -> Area {
    let mut area = Area::blank(index, Theme::Underground, ROOM_COLUMNS);
    area.name = format!("room {index}");
    for column in &mut area.columns {
        column[0] = Tile::Stone;
        column[FLOOR_ROW..].fill(Tile::Ground);
    }
    for wall in [0, ROOM_COLUMNS - 1] {
        area.columns[wall][..FLOOR_ROW].fill(Tile::Stone);
    }
    area
}

/// What fills a new column beside `column`: its ground and stone, and none of its things.
fn continuation(column: Column) -> Column {
    column.map(|tile| {
        if matches!(tile, Tile::Ground | Tile::Stone | Tile::Lava) {
            tile
        } else {
            Tile::Sky
        }
    })
}

/// Adds or drops columns at the right end.
pub(super) fn resize(area: &mut Area, columns: usize) {
    let wanted = columns.clamp(MIN_COLUMNS, MAX_COLUMNS);
    // A room's end wall moves out with its end.
    let wall = area
        .columns
        .pop_if(|column| column.iter().all(|tile| tile.is_solid()));
    let last = area.columns.last().copied().unwrap_or([Tile::Sky; ROWS]);
    area.columns
        .resize(wanted - usize::from(wall.is_some()), continuation(last));
    area.columns.extend(wall);
}

/// Adds `change` columns after `column`, or takes that many away up to it.
pub(super) fn stretch(area: &mut Area, column: usize, change: i32) {
    let columns = &mut area.columns;
    let count = change.unsigned_abs() as usize;
    if change > 0 {
        let count = count.min(MAX_COLUMNS.saturating_sub(columns.len()));
        let (end, filler) = (columns.len(), continuation(columns[column]));
        columns.resize(end + count, filler);
        columns.copy_within(column + 1..end, column + 1 + count);
        columns[column + 1..][..count].fill(filler);
    } else {
        let count = count
            .min(column + 1)
            .min(columns.len().saturating_sub(MIN_COLUMNS));
        columns.copy_within(column + 1.., column + 1 - count);
        columns.truncate(columns.len() - count);
    }
}

/// The safe place to stand that is nearest to `near`, at most `reach` columns away and left of `end_column`.
pub fn standing_place(area: &Area, near: TilePos, reach: i32, end_column: i32) -> Option<TilePos> {
    let is_safe =
        |tile: Tile| !tile.is_solid() && !tile.is_creature() && tile.group() != Group::Hazard;
    let mut best = (i32::MAX, None);
    for column in (near.0 - reach).max(0)..(near.0 + reach + 1).min(end_column) {
        for row in 0..ROWS as i32 - 1 {
            let distance = 3 * (column - near.0).abs() + (row - near.1).abs();
            if distance < best.0
                && is_safe(area.tile(column, row))
                && area.tile(column, row + 1).is_solid()
            {
                best = (distance, Some((column, row)));
            }
        }
    }
    best.1
}
