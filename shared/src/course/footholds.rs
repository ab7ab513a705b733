//! The places in a level where help can put a racer down.
//!
//! They come from a rough model of jumping, which is quick enough to work out as a race starts.
//! Party runs depend on them, so they are part of the rules.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::Terrain;
use crate::level::{Area, Cell, Group, Level, ROWS, Tile, column_at, row_at};

/// Rows of a column as bits, from the sky above the level down.
type RowMask = u32;
const SKY_ROWS: i32 = 8;
const LOWEST_ROW: i32 = ROWS as i32 - 2;
const JUMP_ROWS: i32 = 3;
const SPRING_ROWS: i32 = 7;
/// The widest gap that can be crossed, by the rows of headroom over the take-off.
const GAPS: [i32; 8] = [1, 2, 3, 4, 5, 5, 6, 6];
const LAUNCH_ROWS: i32 = 5;
/// What a launcher, a boost pad and mud add to those gaps, given the headroom for a whole jump.
const LAUNCH_COLUMNS: i32 = 5;
const BOOST_COLUMNS: i32 = 3;
const MUD_COLUMNS: i32 = -2;
const PIPE_COLUMNS: u32 = 7;
/// A run-up of this many columns is enough for any jump.
pub const FULL_RUN_UP: i32 = 3;
/// No foothold is this near a creature's start, in columns and rows.
const CREATURE_MARGIN: i32 = 2;

/// Firm, harmless ground that the start leads to, and that leads to the flagpole.
#[derive(Debug, Clone, Copy)]
pub struct Foothold {
    /// The open cell that the racer stands in.
    pub cell: Cell,
    /// The length of the shortest way on to the flagpole.
    pub columns_to_go: u32,
    /// The columns of level, harmless ground ahead, up to [`FULL_RUN_UP`].
    pub run_up: i32,
}

/// In order of area, column and row.
#[derive(Debug)]
pub struct Footholds(Vec<Foothold>);

/// For each standing place, where one move leads and how many columns that covers.
type Moves = Vec<Vec<(usize, u32)>>;

impl Footholds {
    pub fn of(level: &Level) -> Footholds {
        let places: Vec<Cell> = level.areas.iter().flat_map(standing_places).collect();
        let moves = moves(level, &places);
        let pole = level.pole_column;
        let last_places = (places.iter().enumerate())
            .filter(|(_, cell)| cell.area == 0 && cell.column >= pole - FULL_RUN_UP)
            .map(|(index, cell)| (index, (pole - cell.column).max(0) as u32));
        let to_go = distances(&reversed(&moves), last_places);
        let start = (level.main()).cell(column_at(level.start.0), row_at(level.start.1));
        let below = |cell: &Cell| {
            let index = places.partition_point(|place| place < cell);
            (places.get(index)?.column == cell.column).then_some(index)
        };
        let entrances = [start].into_iter().chain(level.checkpoints.iter().copied());
        let from_start = distances(&moves, entrances.filter_map(|it| Some((below(&it)?, 0))));
        // A level may need what the model leaves out, such as a bounce off a creature.
        let is_understood = below(&start).is_some_and(|start| to_go[start].is_some());
        let end = level.gate_column().unwrap_or(pole);
        let foothold = |(index, &cell): (usize, &Cell)| {
            let area = &level.areas[usize::from(cell.area)];
            let straight = (pole - column_at(level.progress_at(cell.area, cell.x()))).max(0);
            let is_clear = |ahead: &i32| is_firm(area, cell.column + ahead, cell.row);
            Some(Foothold {
                cell,
                columns_to_go: if is_understood {
                    from_start[index].and(to_go[index])?
                } else {
                    straight as u32
                },
                run_up: (1..=FULL_RUN_UP).take_while(is_clear).count() as i32,
            })
            .filter(|_| is_safe(area, cell) && (cell.area > 0 || cell.column < end - 1))
        };
        Footholds(places.iter().enumerate().filter_map(foothold).collect())
    }

    pub fn all(&self) -> &[Foothold] {
        &self.0
    }

    /// Those in columns `first` to `last` of the terrain's area whose floor has not been smashed.
    pub fn between<'a>(
        &'a self,
        terrain: Terrain<'a>,
        first: i32,
        last: i32,
    ) -> impl Iterator<Item = &'a Foothold> {
        let area = terrain.area.index;
        let start = (self.0).partition_point(|it| (it.cell.area, it.cell.column) < (area, first));
        self.0[start..]
            .iter()
            .take_while(move |it| it.cell.area == area && it.cell.column <= last)
            .filter(move |it| terrain.tile(it.cell.column, it.cell.row + 1).is_solid())
    }
}

fn is_passable(tile: Tile) -> bool {
    !tile.is_solid() && tile.group() != Group::Hazard
}

fn standing_places(area: &Area) -> impl Iterator<Item = Cell> + '_ {
    // A ring is as good as a floor to jump from, for a racer who is in it or whose head is.
    let has_floor = |&Cell { column, row, .. }: &Cell| {
        let is_ring = |row| area.tile(column, row) == Tile::Ring;
        area.tile(column, row + 1).is_solid() || is_ring(row) || is_ring(row - 1)
    };
    let open = area
        .cells()
        .filter(|&(cell, tile)| is_passable(tile) && cell.row <= LOWEST_ROW);
    open.map(|(cell, _)| cell).filter(has_floor)
}

/// Whether a racer can stand here for as long as they like, and set off as usual.
fn is_firm(area: &Area, column: i32, row: i32) -> bool {
    let floor = area.tile(column, row + 1);
    is_passable(area.tile(column, row))
        && floor.is_solid()
        && !matches!(floor, Tile::Spring | Tile::Ledge)
        && floor.group() != Group::Speed
}

fn is_safe(area: &Area, Cell { column, row, .. }: Cell) -> bool {
    let any_within = |reach: i32, is_it: fn(Tile) -> bool| {
        (-reach..=reach)
            .any(|dx| (-reach..=reach).any(|dy| is_it(area.tile(column + dx, row + dy))))
    };
    is_firm(area, column, row)
        && !any_within(1, |tile| tile.group() == Group::Hazard)
        && !any_within(CREATURE_MARGIN, Tile::is_creature)
}

const fn row_bit(row: i32) -> RowMask {
    1 << (row + SKY_ROWS)
}

/// The unbroken stretch of `open` rows from `row` upward, `height` rows high at most.
fn shaft(open: RowMask, row: i32, height: i32) -> RowMask {
    let rows = (row - height).max(-SKY_ROWS)..=row;
    rows.rev()
        .map(row_bit)
        .take_while(|bit| open & bit != 0)
        .sum()
}

fn open_rows(area: &Area) -> Vec<RowMask> {
    let mask = |column| {
        let rows = -SKY_ROWS..ROWS as i32;
        rows.filter(|&row| is_passable(area.tile(column, row)))
            .map(row_bit)
            .sum()
    };
    area.column_range().map(mask).collect()
}

/// How many rows a racer can rise from a place, and how much further than usual they go rightward.
fn take_off(area: &Area, from: Cell) -> (i32, i32) {
    let floor = |behind: i32| area.tile(from.column - behind, from.row + 1);
    match floor(0) {
        Tile::Spring => (SPRING_ROWS, 0),
        Tile::Launcher => (LAUNCH_ROWS, LAUNCH_COLUMNS),
        Tile::Mud => (JUMP_ROWS, MUD_COLUMNS),
        _ if (0..FULL_RUN_UP).any(|it| floor(it) == Tile::Boost) => (JUMP_ROWS, BOOST_COLUMNS),
        _ => (JUMP_ROWS, 0),
    }
}

/// A move goes straight up, along one open row, and straight down.
fn moves(level: &Level, places: &[Cell]) -> Moves {
    let open: Vec<_> = level.areas.iter().map(open_rows).collect();
    let moves_from = |from: &Cell| {
        let (area, open) = (
            &level.areas[usize::from(from.area)],
            &open[usize::from(from.area)],
        );
        let (height, rightward_columns) = take_off(area, *from);
        let mut moves = Vec::new();
        for direction in [-1, 1] {
            let mut rows = shaft(open[from.column as usize], from.row, height);
            let extra = if direction > 0 { rightward_columns } else { 0 };
            for gap in 0..=GAPS[height as usize] + extra {
                let column = from.column + direction * (gap + 1);
                let Some(&open) = open.get(column as usize) else {
                    break;
                };
                rows &= open;
                let first = places.partition_point(|it| *it < area.cell(column, 0));
                let landings = (first..).zip(&places[first..]);
                for (index, to) in
                    landings.take_while(|(_, to)| (to.area, to.column) == (from.area, column))
                {
                    let usable = rows & shaft(open, to.row, ROWS as i32 + SKY_ROWS);
                    let headroom = from.row + SKY_ROWS - usable.trailing_zeros() as i32;
                    let is_full_climb = from.row - to.row == height;
                    let widest = |rows: i32| GAPS[rows as usize] + extra * rows / height;
                    if usable != 0 && gap + i32::from(is_full_climb) <= widest(headroom).max(0) {
                        moves.push((index, gap as u32 + 1));
                    }
                }
            }
        }
        moves
    };
    let mut moves: Moves = places.iter().map(moves_from).collect();
    let on_top = |mouth: Cell| {
        places.binary_search(&Cell {
            row: mouth.row - 1,
            ..mouth
        })
    };
    for link in &level.links {
        if let (Ok(entrance), Ok(exit)) = (on_top(link.entrance), on_top(link.exit)) {
            moves[entrance].push((exit, PIPE_COLUMNS));
        }
    }
    moves
}

fn reversed(moves: &Moves) -> Moves {
    let mut reversed = vec![Vec::new(); moves.len()];
    for (from, moves) in moves.iter().enumerate() {
        for &(to, columns) in moves {
            reversed[to].push((from, columns));
        }
    }
    reversed
}

/// Dijkstra's algorithm.
fn distances(moves: &Moves, sources: impl Iterator<Item = (usize, u32)>) -> Vec<Option<u32>> {
    let mut distances = vec![None; moves.len()];
    let mut queue: BinaryHeap<_> = sources
        .map(|(at, distance)| Reverse((distance, at)))
        .collect();
    while let Some(Reverse((distance, at))) = queue.pop() {
        if distances[at].is_none() {
            distances[at] = Some(distance);
            let onward = moves[at].iter().filter(|&&(to, _)| distances[to].is_none());
            queue.extend(onward.map(|&(to, columns)| Reverse((distance + columns, to))));
        }
    }
    distances
}
