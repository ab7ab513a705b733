//! What the palette offers: every tile, and the things that are built from several.

use flagrush_shared::level::{Area, Draft, Group, ROWS, Tile};

use super::Spot;
use super::shape::put;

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
pub enum Shelf {
    Terrain,
    Prizes,
    Pipes,
    Course,
    Foes,
    /// The single tiles of pipes and flagpoles.
    LooseParts,
}

impl Shelf {
    pub const ALL: [Shelf; 6] = [
        Shelf::Terrain,
        Shelf::Prizes,
        Shelf::Pipes,
        Shelf::Course,
        Shelf::Foes,
        Shelf::LooseParts,
    ];

    pub fn title(self) -> &'static str {
        match self {
            Shelf::Terrain => "Terrain",
            Shelf::Prizes => "Prizes",
            Shelf::Pipes => "Pipes",
            Shelf::Course => "Course",
            Shelf::Foes => "Foes",
            Shelf::LooseParts => "Loose parts",
        }
    }

    pub fn brushes(self) -> impl Iterator<Item = Brush> {
        let pipes = [Tile::MouthLeft, Tile::Entrance, Tile::Exit].map(Brush::Pipe);
        let tiles = Tile::ALL.iter().map(|&tile| Brush::Tile(tile));
        let brushes = pipes.into_iter().chain([Brush::Flagpole]).chain(tiles);
        brushes.filter(move |brush| brush.shelf() == self)
    }
}

impl Brush {
    pub const ERASER: Brush = Brush::Tile(Tile::Sky);

    /// Every brush, in the palette's order.
    pub fn all() -> Vec<Brush> {
        Shelf::ALL.into_iter().flat_map(Shelf::brushes).collect()
    }

    fn shelf(self) -> Shelf {
        match (self, self.tile().group()) {
            (_, Group::Terrain | Group::Hazard) => Shelf::Terrain,
            (_, Group::Block | Group::Pickup) => Shelf::Prizes,
            (Brush::Pipe(_), _) => Shelf::Pipes,
            (Brush::Tile(Tile::Pole | Tile::Flag), _) | (_, Group::Pipe) => Shelf::LooseParts,
            (_, Group::Marker) => Shelf::Course,
            (_, Group::Creature | Group::Monster) => Shelf::Foes,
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
    pub(super) fn place(self, draft: &mut Draft, area: usize, from: Spot, to: Spot) {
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

/// The last open row on the way down from `spot`.
fn foot(area: &Area, (column, row): Spot) -> i32 {
    let floor = (row + 1..ROWS as i32).find(|&below| area.tile(column, below).is_solid());
    floor.unwrap_or(ROWS as i32) - 1
}

/// A pipe spans the rows that were dragged over. After a mere click it reaches down to the floor.
fn place_pipe(area: &mut Area, mouth: [Tile; 2], (column, from_row): Spot, to_row: i32) {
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

/// Moves the flagpole to stand on the floor under `spot`.
pub(super) fn place_flagpole(area: &mut Area, spot: Spot) {
    remove_all(area, Tile::Pole);
    remove_all(area, Tile::Flag);
    let column = spot.0;
    let open_row = (0..=spot.1)
        .rfind(|&row| !area.tile(column, row).is_solid())
        .unwrap_or(spot.1);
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

/// The place for a lurker on the pipe at or just under `spot`.
fn mouth_top(area: &Area, (column, row): Spot) -> Option<Spot> {
    let is_mouth = |(column, row): Spot| {
        matches!(
            area.tile(column, row),
            Tile::MouthLeft | Tile::Entrance | Tile::Exit
        )
    };
    let mut nearby = (0..=row + 1)
        .rev()
        .flat_map(|row| [(column, row), (column - 1, row)]);
    nearby
        .find(|&spot| is_mouth(spot))
        .map(|(column, row)| (column, row - 1))
}
