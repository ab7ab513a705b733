//! What the palette offers: every tile, and the things that are built from several.

use flagrush_shared::level::{Area, Draft, Group, ROWS, Tile};

use super::grid::{TilePos, put};

const FLAGPOLE_ROWS: i32 = 10;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Brush {
    Tile(Tile),
    /// A whole pipe, whose mouth has this left half.
    Pipe(Tile),
    Flagpole,
}

/// A section of the palette.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PaletteSection {
    Terrain,
    Speed,
    Prizes,
    Pipes,
    Course,
    Foes,
    /// The single tiles of pipes and flagpoles.
    LooseParts,
}

impl PaletteSection {
    pub const ALL: [PaletteSection; 7] = [
        PaletteSection::Terrain,
        PaletteSection::Speed,
        PaletteSection::Prizes,
        PaletteSection::Pipes,
        PaletteSection::Course,
        PaletteSection::Foes,
        PaletteSection::LooseParts,
    ];

    pub fn title(self) -> &'static str {
        match self {
            PaletteSection::Terrain => "Terrain",
            PaletteSection::Speed => "Speed",
            PaletteSection::Prizes => "Prizes",
            PaletteSection::Pipes => "Pipes",
            PaletteSection::Course => "Course",
            PaletteSection::Foes => "Foes",
            PaletteSection::LooseParts => "Loose parts",
        }
    }

    pub fn brushes(self) -> impl Iterator<Item = Brush> {
        let pipes = [Tile::MouthLeft, Tile::Entrance, Tile::Exit].map(Brush::Pipe);
        let tiles = Tile::ALL.iter().map(|&tile| Brush::Tile(tile));
        let brushes = pipes.into_iter().chain([Brush::Flagpole]).chain(tiles);
        brushes.filter(move |brush| brush.section() == self)
    }
}

impl Brush {
    pub const ERASER: Brush = Brush::Tile(Tile::Sky);

    /// Every brush, in the palette's order.
    pub fn all() -> Vec<Brush> {
        PaletteSection::ALL
            .into_iter()
            .flat_map(PaletteSection::brushes)
            .collect()
    }

    /// The brush this far along the palette, which wraps round.
    pub fn neighbour(self, step: i32) -> Brush {
        let brushes = Brush::all();
        let index = brushes.iter().position(|&brush| brush == self).unwrap_or(0);
        brushes[(index as i32 + step).rem_euclid(brushes.len() as i32) as usize]
    }

    fn section(self) -> PaletteSection {
        match (self, self.tile().group()) {
            (_, Group::Terrain | Group::Hazard) => PaletteSection::Terrain,
            (_, Group::Speed) => PaletteSection::Speed,
            (_, Group::Block | Group::Pickup) => PaletteSection::Prizes,
            (Brush::Pipe(_), _) => PaletteSection::Pipes,
            (Brush::Tile(Tile::Pole | Tile::Flag), _) | (_, Group::Pipe) => {
                PaletteSection::LooseParts
            }
            (_, Group::Marker) => PaletteSection::Course,
            (_, Group::Creature | Group::Monster) => PaletteSection::Foes,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Brush::Tile(tile) => tile.name(),
            Brush::Pipe(Tile::Entrance) => "Whole entrance pipe",
            Brush::Pipe(Tile::Exit) => "Whole exit pipe",
            Brush::Pipe(_) => "Whole pipe",
            Brush::Flagpole => "Whole flagpole",
        }
    }

    /// The tile that stands for it in the palette.
    pub fn tile(self) -> Tile {
        match self {
            Brush::Tile(tile) | Brush::Pipe(tile) => tile,
            Brush::Flagpole => Tile::Flag,
        }
    }

    /// Whether a stroke leaves one of it, and not a trail.
    pub(super) fn is_single(self) -> bool {
        use Tile::{Boss, Checkpoint, Lurker, Start};
        matches!(
            self,
            Brush::Pipe(_) | Brush::Flagpole | Brush::Tile(Start | Checkpoint | Boss | Lurker)
        )
    }

    /// Places one of it, for a stroke that went from `from` to `to`.
    pub(super) fn place(self, draft: &mut Draft, area: usize, from: TilePos, to: TilePos) {
        let number = pipe_number(draft, self.tile());
        let area = &mut draft.areas[area];
        match self {
            Brush::Pipe(mouth) => place_pipe(area, [mouth, number], from, to.1),
            Brush::Flagpole => place_flagpole(area, to),
            Brush::Tile(Tile::Lurker) => put(area, mouth_top(area, to).unwrap_or(to), Tile::Lurker),
            Brush::Tile(tile) => {
                if tile != Tile::Checkpoint {
                    remove_all(area, tile);
                }
                put(area, to, tile);
            }
        }
    }
}

fn remove_all(area: &mut Area, tile: Tile) {
    for found in area
        .columns
        .as_flattened_mut()
        .iter_mut()
        .filter(|found| **found == tile)
    {
        *found = Tile::Sky;
    }
}

/// The last open row on the way down from `position`.
fn foot(area: &Area, (column, row): TilePos) -> i32 {
    let floor = (row + 1..ROWS as i32).find(|&below| area.tile(column, below).is_solid());
    floor.unwrap_or(ROWS as i32) - 1
}

/// A pipe spans the rows that were dragged over. After a mere click it reaches down to the floor.
fn place_pipe(area: &mut Area, mouth: [Tile; 2], (column, from_row): TilePos, to_row: i32) {
    let column = column.min(area.columns.len() as i32 - 2);
    let top = from_row.min(to_row);
    let bottom = if from_row == to_row {
        foot(area, (column, top))
    } else {
        from_row.max(to_row)
    };
    for row in top..=bottom {
        let [left, right] = if row == top {
            mouth
        } else {
            [Tile::PipeLeft, Tile::PipeRight]
        };
        put(area, (column, row), left);
        put(area, (column + 1, row), right);
    }
}

/// The right half for a mouth: the number of a pipe that lacks this partner, or else an unused one.
fn pipe_number(draft: &Draft, mouth: Tile) -> Tile {
    let partner = match mouth {
        Tile::Entrance => Tile::Exit,
        Tile::Exit => Tile::Entrance,
        _ => return Tile::MouthRight,
    };
    let (mut alike, mut partners) = (0_u32, 0_u32);
    for area in &draft.areas {
        for (cell, tile) in area
            .cells()
            .filter(|&(_, tile)| tile == mouth || tile == partner)
        {
            let number = area.tile(cell.column + 1, cell.row).link().unwrap_or(0);
            *(if tile == mouth {
                &mut alike
            } else {
                &mut partners
            }) |= 1 << number;
        }
    }
    let first_of = |numbers: u32| {
        Tile::ALL
            .iter()
            .copied()
            .find(|tile| tile.link().is_some_and(|number| numbers >> number & 1 == 1))
    };
    first_of(partners & !alike)
        .or(first_of(!alike))
        .unwrap_or(Tile::Link9)
}

/// Moves the flagpole to stand on the floor under `position`.
pub(super) fn place_flagpole(area: &mut Area, position: TilePos) {
    remove_all(area, Tile::Pole);
    remove_all(area, Tile::Flag);
    let column = position.0;
    let open_row = (0..=position.1)
        .rfind(|&row| !area.tile(column, row).is_solid())
        .unwrap_or(position.1);
    let bottom = foot(area, (column, open_row));
    let mut top = bottom;
    while top > 0 && bottom - top + 1 < FLAGPOLE_ROWS && !area.tile(column, top - 1).is_solid() {
        top -= 1;
    }
    for row in top..=bottom {
        put(area, (column, row), Tile::Pole);
    }
    if area.tile(column - 1, top) == Tile::Sky {
        put(area, (column - 1, top), Tile::Flag);
    }
}

/// The place for a lurker on the pipe at or just under `position`.
fn mouth_top(area: &Area, (column, row): TilePos) -> Option<TilePos> {
    let is_mouth = |(column, row): TilePos| {
        matches!(
            area.tile(column, row),
            Tile::MouthLeft | Tile::Entrance | Tile::Exit
        )
    };
    let mut nearby = (0..=row + 1)
        .rev()
        .flat_map(|row| [(column, row), (column - 1, row)]);
    nearby
        .find(|&position| is_mouth(position))
        .map(|(column, row)| (column, row - 1))
}
