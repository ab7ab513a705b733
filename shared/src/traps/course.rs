//! A starting course, with everything that has been built on it.

use std::sync::OnceLock;

use super::{Mount, Placed, Rejection};
use crate::level::{Area, Draft, Level, ROWS, Tile};

pub const STARTING_COURSES: usize = 4;

/// Stored rooms hold an index into these, so add to the end.
const TEXTS: [&str; STARTING_COURSES] = [
    include_str!("../../../levels/traps/meadow.txt"),
    include_str!("../../../levels/traps/isles.txt"),
    include_str!("../../../levels/traps/moat.txt"),
    include_str!("../../../levels/traps/mine.txt"),
];

#[derive(Debug, Clone)]
pub struct TrapCourse {
    start: u8,
    /// Every piece ever placed, erasers included, and whether it is still there.
    history: Vec<(Placed, bool)>,
    area: Area,
    /// For each cell, the index of the piece that last changed it.
    owners: Vec<[Option<u8>; ROWS]>,
}

impl TrapCourse {
    /// The starting course with this number, counting round and round.
    pub fn new(start: u8) -> TrapCourse {
        let area = starting_level(start).main().clone();
        TrapCourse {
            start: start % STARTING_COURSES as u8,
            history: Vec::new(),
            owners: vec![[None; ROWS]; area.columns.len()],
            area,
        }
    }

    /// The course that these pieces made. One that does not fit keeps its index, and is left out.
    pub fn with_pieces(start: u8, pieces: impl IntoIterator<Item = Placed>) -> TrapCourse {
        let mut course = TrapCourse::new(start);
        for placed in pieces {
            if course.place(placed).is_err() {
                course.history.push((placed, false));
            }
        }
        course
    }

    pub fn start(&self) -> u8 {
        self.start
    }

    /// The course before anything was built.
    pub fn starting_level(&self) -> &'static Level {
        starting_level(self.start)
    }

    pub fn area(&self) -> &Area {
        &self.area
    }

    /// The index of the piece that made this cell what it is.
    pub fn owner(&self, column: i32, row: i32) -> Option<usize> {
        let owner = self.owners.get(column as usize)?.get(row as usize)?;
        owner.map(usize::from)
    }

    pub fn piece(&self, index: usize) -> Placed {
        self.history[index].0
    }

    /// The pieces that are there now, with their indices.
    pub fn standing(&self) -> impl Iterator<Item = (usize, Placed)> + '_ {
        let all = self.history.iter().enumerate();
        all.filter_map(|(index, &(placed, stands))| stands.then_some((index, placed)))
    }

    /// Adds a piece if it fits, whether or not the course stays fair.
    pub fn place(&mut self, placed: Placed) -> Result<(), Rejection> {
        self.fit(placed)?;
        let is_eraser = placed.piece.mount() == Mount::Erasing;
        self.history.push((placed, !is_eraser));
        match self.owner(placed.column.into(), placed.row.into()) {
            Some(erased) if is_eraser => self.erase(erased),
            _ => self.paint(self.history.len() - 1),
        }
        Ok(())
    }

    /// Builds the course again without a piece, and so without whatever stood on it.
    fn erase(&mut self, erased: usize) {
        let history = std::mem::take(&mut self.history);
        *self = TrapCourse::new(self.start);
        for (index, (placed, stood)) in history.into_iter().enumerate() {
            let stands = stood && index != erased && self.fit(placed).is_ok();
            self.history.push((placed, stands));
            if stands {
                self.paint(index);
            }
        }
    }

    fn paint(&mut self, index: usize) {
        for (column, row, tile) in self.cells_of(self.piece(index)) {
            self.area.columns[column as usize][row as usize] = tile;
            self.owners[column as usize][row as usize] = Some(index as u8);
        }
    }

    /// The column, row and new tile of each cell that a piece would change.
    pub fn cells_of(&self, placed: Placed) -> Vec<(i32, i32, Tile)> {
        let mut cells: Vec<_> = placed.tiles().collect();
        if placed.piece.mount() == Mount::Dug {
            for column in placed.columns() {
                let is_ground =
                    |&row: &i32| self.starting_level().main().tile(column, row).is_solid();
                let below = (i32::from(placed.row) + 1..).take_while(is_ground);
                cells.extend(below.map(|row| (column, row, Tile::Sky)));
            }
        }
        cells
    }

    /// Fails if there are more creatures than a level may have.
    pub fn to_level(&self) -> Result<Level, Rejection> {
        let draft = Draft {
            areas: vec![self.area.clone()],
            ..self.starting_level().to_draft()
        };
        draft.check().map_err(|_| Rejection::Crowded)
    }
}

fn starting_level(start: u8) -> &'static Level {
    static LEVELS: OnceLock<[Level; STARTING_COURSES]> = OnceLock::new();
    let parse = |text| match Level::parse(text) {
        Ok(level) => level,
        Err(_) => unreachable!("a starting course has faults"),
    };
    &LEVELS.get_or_init(|| TEXTS.map(parse))[usize::from(start) % STARTING_COURSES]
}
