//! A stretch of a track, as a file in `pieces/` draws it.

use std::sync::OnceLock;

use super::Grade;
use crate::level::{Column, ROWS, Tile};

/// The name and text of each file in `pieces/`.
const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/pieces.rs"));

/// The rows that stay free over a piece when it is raised, so that its jumps stay in view.
const SKY_ROWS: usize = 4;

/// Where in a track a piece can go.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Start,
    Stretch,
    /// A low road, and a faster high road over it.
    Fork,
    Finish,
}

/// What a piece is about. A track dwells on two motifs, and is named for the first.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Motif {
    Gaps,
    Hills,
    Creatures,
    Springs,
    Ledges,
    Boosts,
    Rings,
    Mud,
}

const ROLES: [(Role, &str); 4] = [
    (Role::Start, "start"),
    (Role::Stretch, "stretch"),
    (Role::Fork, "fork"),
    (Role::Finish, "finish"),
];

pub(super) const MOTIFS: [(Motif, &str); 8] = [
    (Motif::Gaps, "gaps"),
    (Motif::Hills, "hills"),
    (Motif::Creatures, "creatures"),
    (Motif::Springs, "springs"),
    (Motif::Ledges, "ledges"),
    (Motif::Boosts, "boosts"),
    (Motif::Rings, "rings"),
    (Motif::Mud, "mud"),
];

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum PieceError {
    #[error("the header has no `{0}`, or one with an unknown value")]
    Header(&'static str),
    #[error("the grid must have 1 to {ROWS} rows, all of one length")]
    Shape,
    #[error("`{0}` is not a tile")]
    Glyph(char),
    #[error("the first and last columns must have ground at the bottom")]
    NoFloor,
}

#[derive(Debug, Clone)]
pub struct Piece {
    pub name: &'static str,
    pub role: Role,
    /// The easiest tracks that it is fair in.
    pub grade: Grade,
    pub motif: Motif,
    /// As drawn, which is as low as it can go.
    pub columns: Vec<Column>,
}

impl Piece {
    /// Every piece in `pieces/`.
    pub fn all() -> &'static [Piece] {
        static PIECES: OnceLock<Vec<Piece>> = OnceLock::new();
        let read = |&(name, text): &(&'static str, &str)| {
            Piece::parse(name, text).unwrap_or_else(|error| panic!("pieces/{name}.txt: {error}"))
        };
        PIECES.get_or_init(|| FILES.iter().map(read).collect())
    }

    /// Reads a header, and a grid whose empty top rows are left out.
    pub fn parse(name: &'static str, text: &str) -> Result<Piece, PieceError> {
        let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
        let (header, rows): (Vec<_>, Vec<_>) = lines.partition(|line| line.contains(':'));
        let piece = Piece {
            name,
            role: choice(&header, "role", &ROLES)?,
            grade: choice(&header, "grade", &Grade::ALL.map(|it| (it, it.word())))?,
            motif: choice(&header, "motif", &MOTIFS)?,
            columns: grid(&rows)?,
        };
        let has_floor = piece.entry_height().min(piece.exit_height()) > 0;
        has_floor.then_some(piece).ok_or(PieceError::NoFloor)
    }

    /// The height of the ground at its left end, in tiles.
    pub fn entry_height(&self) -> usize {
        ground_height(&self.columns[0])
    }

    pub fn exit_height(&self) -> usize {
        ground_height(&self.columns[self.columns.len() - 1])
    }

    /// How many rows it may be raised by.
    pub fn headroom(&self) -> usize {
        let sky = |column: &Column| column.iter().take_while(|&&it| it == Tile::Sky).count();
        (self.columns.iter().map(sky).min()).map_or(0, |rows| rows.saturating_sub(SKY_ROWS))
    }

    /// How many unbroken rows of this tile it has, taken from left to right.
    pub fn patches(&self, tile: Tile) -> usize {
        let begins = |pair: &&[Column]| !pair[0].contains(&tile) && pair[1].contains(&tile);
        self.columns.windows(2).filter(begins).count()
    }

    pub fn count(&self, tile: Tile) -> usize {
        let tiles = self.columns.as_flattened();
        tiles.iter().filter(|&&found| found == tile).count()
    }
}

pub(super) fn ground_height(column: &Column) -> usize {
    column.iter().rev().take_while(|it| it.is_solid()).count()
}

fn choice<T: Copy>(
    header: &[&str],
    key: &'static str,
    choices: &[(T, &str)],
) -> Result<T, PieceError> {
    let value = (header.iter()).find_map(|line| line.strip_prefix(key)?.strip_prefix(':'));
    let found = (choices.iter()).find(|(_, word)| Some(*word) == value.map(str::trim));
    found.map(|&(it, _)| it).ok_or(PieceError::Header(key))
}

fn grid(rows: &[&str]) -> Result<Vec<Column>, PieceError> {
    let width = rows.first().map_or(0, |row| row.chars().count());
    if width == 0 || rows.len() > ROWS || rows.iter().any(|row| row.chars().count() != width) {
        return Err(PieceError::Shape);
    }
    let mut columns = vec![[Tile::Sky; ROWS]; width];
    for (row, line) in (ROWS - rows.len()..).zip(rows) {
        for (column, glyph) in columns.iter_mut().zip(line.chars()) {
            column[row] = Tile::from_glyph(glyph).ok_or(PieceError::Glyph(glyph))?;
        }
    }
    Ok(columns)
}
