//! Works out which piece a racer fell for.

use super::{Piece, TrapCourse};
use crate::{
    level::{Group, PX, ROWS, TILE, Tile, column_at, row_at},
    run::Run,
    sim::{Activity, Cause, Power, Rect},
};

/// A piece that was touched answers for a fall until the racer has been on the ground this long.
const RECOVERY_TICKS: u8 = 20;
/// A racer who runs into a wall stops up to one step short of it.
const TOUCH_MARGIN: i64 = 6 * PX;

/// Follows one run. It only looks, so the run stays a function of its keys.
#[derive(Debug, Clone, Default)]
pub struct CatchWatcher {
    deaths: u32,
    power: Option<Power>,
    /// The last piece touched, and the ticks on the ground since.
    touched: Option<(usize, u8)>,
}

impl CatchWatcher {
    /// Call it after every tick. Gives the index of the piece that has just caught the racer.
    pub fn observe(&mut self, course: &TrapCourse, run: &Run) -> Option<usize> {
        let racer = run.racer();
        let has_died = std::mem::replace(&mut self.deaths, run.deaths()) < run.deaths();
        let power = (!racer.is_dead()).then_some(racer.power);
        let was_hit = std::mem::replace(&mut self.power, power) > power && power.is_some();
        let cause = match racer.activity {
            Activity::Dead { cause, .. } if has_died => cause,
            _ if was_hit => Cause::Hit,
            Activity::Free => {
                self.note_touch(course, run);
                return None;
            }
            _ => {
                self.touched = None;
                return None;
            }
        };
        let touched = self.touched.take().map(|(piece, _)| piece);
        match cause {
            Cause::Hit | Cause::Lava => harmful_piece(course, run).or(touched),
            Cause::Fell => hole(course, run).or(touched),
            Cause::Crashed | Cause::GaveUp | Cause::OutOfTime => None,
        }
    }

    fn note_touch(&mut self, course: &TrapCourse, run: &Run) {
        let racer = run.racer();
        let around = Rect {
            left: racer.body.x - TOUCH_MARGIN,
            top: racer.body.y - PX,
            right: racer.body.x + TILE + TOUCH_MARGIN,
            bottom: racer.body.y + TILE + PX,
        };
        let is_felt = |tile: Tile| tile.is_solid() || matches!(tile, Tile::Coin | Tile::Ring);
        let touched = creature_in(course, run, racer.reach_box())
            .or_else(|| tile_in(course, around, is_felt));
        self.touched = match (touched, self.touched) {
            (Some(piece), _) => Some((piece, 0)),
            (None, Some((piece, ticks))) if ticks < RECOVERY_TICKS => {
                Some((piece, ticks + u8::from(racer.body.grounded)))
            }
            (None, _) => None,
        };
    }
}

fn harmful_piece(course: &TrapCourse, run: &Run) -> Option<usize> {
    let hurt_box = run.racer().hurt_box();
    creature_in(course, run, hurt_box)
        .or_else(|| tile_in(course, hurt_box, |tile| tile.group() == Group::Hazard))
}

fn hole(course: &TrapCourse, run: &Run) -> Option<usize> {
    let column = column_at(run.racer().body.x + TILE / 2);
    let owner = course.owner(column, ROWS as i32 - 1)?;
    (course.piece(owner).piece == Piece::Hole).then_some(owner)
}

fn creature_in(course: &TrapCourse, run: &Run, rect: Rect) -> Option<usize> {
    let foes = run.actors().iter().filter(|it| it.kind.is_foe());
    let mut touching = foes.filter(|it| it.hit_box().overlaps(&rect));
    touching.find_map(|it| course.owner(it.home.column, it.home.row))
}

fn tile_in(course: &TrapCourse, rect: Rect, is_it: fn(Tile) -> bool) -> Option<usize> {
    let columns = column_at(rect.left)..=column_at(rect.right - 1);
    let rows = row_at(rect.top)..=row_at(rect.bottom - 1);
    let cells = columns.flat_map(|column| rows.clone().map(move |row| (column, row)));
    cells
        .filter(|&(column, row)| is_it(course.area().tile(column, row)))
        .find_map(|(column, row)| course.owner(column, row))
}
