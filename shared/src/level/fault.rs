//! What can be wrong with a level file, and where.

use super::{
    CROWD_COLUMNS, Cell, MAX_AREAS, MAX_COLUMNS, MAX_CROWD, MAX_NAME_CHARS, MAX_TEXT_BYTES,
    MAX_TIME, ROWS, Style, Theme, Tile,
};

/// A file with more faults than this is not a level at all, and more would only bury the first.
const MAX_FAULTS: usize = 200;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {problem}")]
pub struct Fault {
    /// From 1.
    pub line: u32,
    /// From 1, in characters.
    pub column: u32,
    /// The tile at fault, if it is one.
    pub cell: Option<Cell>,
    pub problem: Problem,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Problem {
    #[error("a level file may be up to {} KiB", MAX_TEXT_BYTES >> 10)]
    TooBig,
    #[error("this row is {0} columns wide; the limit is {MAX_COLUMNS}")]
    TooWide(usize),
    #[error("a level may have up to {MAX_AREAS} areas")]
    TooManyAreas,
    #[error("only the first {MAX_FAULTS} faults are listed")]
    TooManyFaults,
    #[error("this row is {found} columns wide, but the others are {expected}")]
    Ragged { found: usize, expected: usize },
    #[error("this grid has {0} rows; it needs exactly {ROWS}")]
    RowCount(usize),
    #[error("{} is not a tile; sky is `.`", describe(*.0))]
    UnknownTile(char),
    #[error("unknown header key; the keys are name, time, theme, style and area")]
    UnknownKey,
    #[error("this header key is given twice")]
    RepeatedKey,
    #[error("a name may have up to {MAX_NAME_CHARS} characters, and no control characters")]
    BadName,
    #[error("time must be a whole number from 1 to {MAX_TIME}, in units of 0.4 s")]
    BadTime,
    #[error("unknown theme; the themes are {}", Theme::ALL.map(Theme::name).join(", "))]
    UnknownTheme,
    #[error("unknown style; the styles are classic and hunter")]
    UnknownStyle,
    #[error("there is no flagpole; add a column of `|` near the right end")]
    NoPole,
    #[error("the start is inside a wall; put an `S` in the open")]
    StartInWall,
    #[error("the start must be left of the flagpole; put an `S` there")]
    StartPastPole,
    #[error("`{}` must be left of the flagpole, and of a boss's gate", .0.glyph())]
    PastPole(Tile),
    #[error("a level may have only one `{}`", .0.glyph())]
    OnlyOne(Tile),
    #[error("`{}` belongs in the first grid", .0.glyph())]
    NotInMainArea(Tile),
    #[error("`{}` needs `style: {}`", .0.glyph(), .1.name())]
    WrongStyle(Tile, Style),
    #[error("a marked pipe's mouth is `v` or `^` and then a number, such as `v1`")]
    HalfAMouth,
    #[error("no pipe is marked `^{0}` for this one to lead to")]
    NoExit(u32),
    #[error("no pipe marked `v{0}` leads here")]
    NoEntrance(u32),
    #[error("only one pipe may be marked `^{0}`")]
    RepeatedExit(u32),
    #[error("an exit pipe needs open tiles above its mouth")]
    BlockedExit,
    #[error("`p` goes directly above the left half of a pipe's mouth")]
    LurkerOffPipe,
    #[error("more than {MAX_CROWD} creatures within {CROWD_COLUMNS} columns")]
    Crowded,
}

/// Only plain ASCII is shown as itself: anything else could be invisible, or steer a terminal.
fn describe(glyph: char) -> String {
    match glyph {
        ' ' => "a space".to_owned(),
        '\t' => "a tab".to_owned(),
        _ if glyph.is_ascii_graphic() => format!("`{glyph}`"),
        _ => format!("the character U+{:04X}", u32::from(glyph)),
    }
}

/// A line and a column of a file, from 1.
pub(super) type TextPosition = (u32, u32);

/// The faults found so far, and the way back from a tile to its place in the file.
#[derive(Default)]
pub(super) struct Faults {
    list: Vec<Fault>,
    /// For each area, where each of its rows begins.
    pub row_starts: Vec<Vec<TextPosition>>,
}

impl Faults {
    pub fn at(&mut self, position: TextPosition, problem: Problem) {
        self.add(position, None, problem);
    }

    pub fn on(&mut self, cell: Cell, problem: Problem) {
        let rows = &self.row_starts[usize::from(cell.area)];
        let (line, first) = *(rows.get(cell.row as usize).or(rows.last())).unwrap_or(&(1, 1));
        self.add((line, first + cell.column as u32), Some(cell), problem);
    }

    fn add(&mut self, (line, column): TextPosition, cell: Option<Cell>, problem: Problem) {
        let (at, problem) = match self.list.len() {
            MAX_FAULTS => (MAX_FAULTS, Problem::TooManyFaults),
            count if count > MAX_FAULTS => return,
            _ => {
                let before = |fault: &Fault| (fault.line, fault.column) <= (line, column);
                (self.list.partition_point(before), problem)
            }
        };
        let fault = Fault {
            line,
            column,
            cell,
            problem,
        };
        self.list.insert(at, fault);
    }

    /// `value` if there is one and nothing is wrong.
    pub fn or<T>(self, value: Option<T>) -> Result<T, Vec<Fault>> {
        value.filter(|_| self.list.is_empty()).ok_or(self.list)
    }

    /// Stops at a limit, without reading the rest.
    pub fn over_limit((line, column): TextPosition, problem: Problem) -> Vec<Fault> {
        vec![Fault {
            line,
            column,
            cell: None,
            problem,
        }]
    }
}
