//! What a check found, as JSON and for people. Columns and rows count from 1, as in a text editor.

use std::fmt;

use flagrush_shared::{
    level::{Cell, Level, ROWS, Tile},
    search::{Check, Route, ShortClock, Verdict},
};
use serde::Serialize;

/// How much of the level is drawn on each side of a dead end.
const EXCERPT_COLUMNS: i32 = 20;
/// People are shown no more notes than this. JSON has them all.
const MAX_NOTES_SHOWN: usize = 50;
const RACER_GLYPH: char = '@';

#[derive(Serialize)]
pub struct Report<'a> {
    level: &'a str,
    name: &'a str,
    columns: usize,
    /// Coin blocks, loose coins and coin candles.
    coins: usize,
    states: u64,
    pub finishable: bool,
    verdict: &'static str,
    time_ms: Option<u32>,
    /// The time of the route that is stored with the level, if that finishes.
    best_known_ms: Option<u32>,
    /// If only the clock stops the level from being finished, a `time` that is enough.
    time_needed: Option<u32>,
    furthest_area: u8,
    furthest_column: i32,
    furthest_row: i32,
    notes: Vec<NoteReport>,
    keys: Option<String>,
    #[serde(skip)]
    source: &'a Level,
    #[serde(skip)]
    furthest: Cell,
    #[serde(skip)]
    short_clock: Option<ShortClock>,
}

#[derive(Serialize)]
struct NoteReport {
    kind: &'static str,
    message: &'static str,
    /// 0 for the main area.
    area: u8,
    column: i32,
    row: i32,
}

impl<'a> Report<'a> {
    /// A `known` route proves a level that is too much for the search.
    pub fn new(label: &'a str, level: &'a Level, check: &Check, known: Option<&Route>) -> Self {
        let route = check.route().or(known);
        let verdict = route.cloned().map(Verdict::Found);
        let verdict = verdict
            .as_ref()
            .or(check.verdict())
            .unwrap_or(&Verdict::OutOfBudget);
        let mut furthest = check.furthest();
        if route.is_some() {
            (furthest.area, furthest.column) = (0, level.pole_column);
        }
        let short_clock = check.short_clock().filter(|_| route.is_none());
        let notes = check.notes().iter().map(|note| NoteReport {
            kind: note.kind.name(),
            message: note.kind.message(),
            area: note.cell.area,
            column: note.cell.column + 1,
            row: note.cell.row + 1,
        });
        Report {
            level: label,
            name: &level.name,
            columns: level.main().columns.len(),
            coins: [Tile::CoinBlock, Tile::Coin, Tile::Candle]
                .map(|tile| level.count(tile))
                .iter()
                .sum(),
            states: check.states(),
            finishable: route.is_some(),
            verdict: verdict.label(),
            time_ms: route.map(|route| route.time_ms),
            best_known_ms: known.map(|route| route.time_ms),
            time_needed: short_clock.map(|clock| clock.enough),
            short_clock,
            furthest_area: furthest.area,
            furthest_column: furthest.column + 1,
            furthest_row: furthest.row + 1,
            notes: notes.collect(),
            keys: route.map(|route| route.keys.to_string()),
            source: level,
            furthest,
        }
    }

    fn write_place(
        &self,
        out: &mut fmt::Formatter,
        area: u8,
        column: i32,
        row: i32,
    ) -> fmt::Result {
        if area > 0 {
            write!(
                out,
                "area {:?}, ",
                self.source.areas[usize::from(area)].name
            )?;
        }
        write!(out, "column {column}, row {row}")
    }

    fn write_excerpt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Cell { area, column, .. } = self.furthest;
        let area = &self.source.areas[usize::from(area)];
        let first = (column - EXCERPT_COLUMNS).max(0);
        let end = (column + EXCERPT_COLUMNS + 1).min(area.column_range().end);
        write!(out, "\n  runs dry up at ")?;
        self.write_place(
            out,
            self.furthest_area,
            self.furthest_column,
            self.furthest_row,
        )?;
        write!(
            out,
            ", marked {RACER_GLYPH} in columns {} to {end}:",
            first + 1
        )?;
        for row in 0..ROWS as i32 {
            let glyph = |column| match area.cell(column, row) == self.furthest {
                true => RACER_GLYPH,
                false => area.tile(column, row).glyph(),
            };
            write!(out, "\n    {}", (first..end).map(glyph).collect::<String>())?;
        }
        Ok(())
    }
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Report {
            level,
            columns,
            coins,
            states,
            verdict,
            ..
        } = self;
        let seconds = |ms: u32| format!("{}.{:03} s", ms / 1000, ms % 1000);
        write!(
            out,
            "{level}  {columns:>4} x {ROWS}  {coins:>3} coins  {states:>7} states  {verdict}"
        )?;
        if let Some(time_ms) = self.time_ms {
            write!(out, " in {}", seconds(time_ms))?;
            if let Some(best_ms) = self.best_known_ms.filter(|&best_ms| best_ms < time_ms) {
                write!(out, " (best known {})", seconds(best_ms))?;
            }
        } else if let Some(clock) = self.short_clock {
            write!(out, "\n  {clock}")?;
        } else {
            self.write_excerpt(out)?;
        }
        for note in self.notes.iter().take(MAX_NOTES_SHOWN) {
            write!(out, "\n  note: ")?;
            self.write_place(out, note.area, note.column, note.row)?;
            write!(out, ": {}", note.message)?;
        }
        if self.notes.len() > MAX_NOTES_SHOWN {
            write!(
                out,
                "\n  and {} more notes, which --json lists",
                self.notes.len() - MAX_NOTES_SHOWN
            )?;
        }
        Ok(())
    }
}
