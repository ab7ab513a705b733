//! Turns a draft into a level, if its pieces fit together.

use super::{
    Area, CROWD_COLUMNS, Cell, Column, Draft, Level, MAX_CROWD, PX, Problem, TILE, Tile, Version,
    column_at,
    fault::{Fault, Faults},
    pipes,
    playable::GATE_COLUMNS,
    reader, row_at,
};

/// Where the racer starts in a level with no `S`.
const DEFAULT_START: (i64, i64) = (224 * PX, 310 * PX);

/// The tiles that give a level its shape.
#[derive(Default)]
struct Landmarks {
    start: Option<Cell>,
    pole: Option<Cell>,
    boss: Option<Cell>,
    checkpoints: Vec<Cell>,
    has_creatures: bool,
}

impl Level {
    /// Reads a level file, or gives every fault in it, in the file's order.
    pub fn parse(text: &str) -> Result<Level, Vec<Fault>> {
        let (draft, mut faults) = reader::read(text)?;
        let level = build(draft, &mut faults);
        faults.or(level)
    }
}

impl Draft {
    /// The playable level, or its faults. Their lines are those of [`Draft::to_text`].
    pub fn check(&self) -> Result<Level, Vec<Fault>> {
        Level::parse(&self.to_text())
    }
}

fn build(draft: Draft, faults: &mut Faults) -> Option<Level> {
    let main = &draft.areas[0];
    let last_column = main.columns.len().checked_sub(1)? as i32;
    let mut found = Landmarks::default();
    for area in &draft.areas {
        for (cell, tile) in area.cells().filter(|&(_, tile)| tile != Tile::Sky) {
            if let Err(problem) = found.note(&draft, cell, tile) {
                faults.on(cell, problem);
            }
        }
        check_crowds(area, faults);
    }
    let links = pipes::links(&draft.areas, faults);
    let start = found
        .start
        .map_or(DEFAULT_START, |cell| (cell.x(), cell.y()));
    let start_cell = main.cell(column_at(start.0).min(last_column), row_at(start.1));
    if is_walled_in(main, start) {
        faults.on(start_cell, Problem::StartInWall);
    }
    let Some(pole) = found.pole else {
        faults.on(main.cell(last_column, 0), Problem::NoPole);
        return None;
    };

    let end = pole.column - found.boss.map_or(0, |_| GATE_COLUMNS);
    if column_at(start.0) >= end {
        faults.on(start_cell, Problem::StartPastPole);
    }
    let mut check_before_end = |cell: Cell, tile: Tile, width: i32| {
        if cell.area == 0 && cell.column + width > end {
            faults.on(cell, Problem::PastPole(tile));
        }
    };
    for &checkpoint in &found.checkpoints {
        check_before_end(checkpoint, Tile::Checkpoint, 1);
    }
    for link in &links {
        check_before_end(link.exit, Tile::Exit, 2);
    }
    if let Some(boss) = found.boss {
        check_before_end(boss, Tile::Boss, 1);
    }

    Some(Level {
        version: Version::of_level(&draft, pole.column),
        spans: pipes::spans(draft.areas.len(), &links),
        name: draft.name,
        time: draft.time,
        style: draft.style,
        areas: draft.areas,
        start,
        pole_column: pole.column,
        checkpoints: found.checkpoints,
        links,
        boss: found.boss,
        has_creatures: found.has_creatures,
    })
}

impl Landmarks {
    /// Cells arrive column by column, so the first pole is the leftmost.
    fn note(&mut self, draft: &Draft, cell: Cell, tile: Tile) -> Result<(), Problem> {
        self.has_creatures |= tile.is_creature();
        if let Some(style) = tile.style().filter(|&style| style != draft.style) {
            return Err(Problem::WrongStyle(tile, style));
        }
        let below = draft.areas[usize::from(cell.area)].tile(cell.column, cell.row + 1);
        match tile {
            Tile::Start | Tile::Checkpoint | Tile::Pole | Tile::Boss if cell.area > 0 => {
                return Err(Problem::NotInMainArea(tile));
            }
            Tile::Start if self.start.is_some() => return Err(Problem::OnlyOne(tile)),
            Tile::Boss if self.boss.is_some() => return Err(Problem::OnlyOne(tile)),
            Tile::Lurker if !matches!(below, Tile::MouthLeft | Tile::Entrance | Tile::Exit) => {
                return Err(Problem::LurkerOffPipe);
            }
            Tile::Start => self.start = Some(cell),
            Tile::Boss => self.boss = Some(cell),
            Tile::Pole => self.pole = self.pole.or(Some(cell)),
            Tile::Checkpoint => {
                // Of a stack drawn as a post, the foot counts.
                self.checkpoints.pop_if(|above| above.column == cell.column);
                self.checkpoints.push(cell);
            }
            _ => {}
        }
        Ok(())
    }
}

/// Whether the racer's box overlaps a solid tile, or is shut in on every side.
fn is_walled_in(area: &Area, (x, y): (i64, i64)) -> bool {
    let (column, row) = (column_at(x), row_at(y));
    let solid = |column: i32, row: i32| column < 0 || area.tile(column, row).is_solid();
    let sides = [(-1, 0), (1, 0), (0, -1), (0, 1)];
    solid(column, row)
        || solid(column, row_at(y + TILE - 1))
        || sides
            .iter()
            .all(|(right, down)| solid(column + right, row + down))
}

fn check_crowds(area: &Area, faults: &mut Faults) {
    let creatures = |column: &Column| column.iter().filter(|tile| tile.is_creature()).count();
    let mut crowd = 0;
    for (at, column) in area.columns.iter().enumerate() {
        crowd += creatures(column);
        if let Some(passed) = at.checked_sub(CROWD_COLUMNS) {
            crowd -= creatures(&area.columns[passed]);
        }
        if crowd > MAX_CROWD {
            let row = column
                .iter()
                .position(|tile| tile.is_creature())
                .unwrap_or(0);
            return faults.on(area.cell(at as i32, row as i32), Problem::Crowded);
        }
    }
}
