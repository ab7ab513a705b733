//! Reads a level file, however it was saved or pasted, into a draft.

use super::{
    Area, Draft, Fault, MAX_AREAS, MAX_COLUMNS, MAX_NAME_CHARS, MAX_TEXT_BYTES, MAX_TIME, Problem,
    ROWS, Style, Theme, Tile,
    fault::{Faults, TextPosition},
};
use crate::keys::lines;

/// What to tell someone whose file was not UTF-8 and had no byte order mark.
pub const WINDOWS_1252_WARNING: &str = "the file is not UTF-8, so it was read as Windows-1252; if a name looks wrong, save it as UTF-8";

const QUOTES: [char; 7] = ['"', '\'', '`', '“', '”', '‘', '’'];

/// The lines that make up one area.
struct Grid<'a> {
    opened_at: TextPosition,
    name: String,
    theme: Option<Theme>,
    rows: Vec<Row<'a>>,
}

struct Row<'a> {
    start: TextPosition,
    glyphs: &'a str,
    width: usize,
}

struct Reader<'a> {
    name: Option<String>,
    time: Option<u32>,
    style: Option<Style>,
    grid: Grid<'a>,
    areas: Vec<Area>,
    faults: Faults,
}

impl Draft {
    /// Reads a file whose every line makes sense, even if it has no flagpole yet.
    pub fn parse(text: &str) -> Result<Draft, Vec<Fault>> {
        let (draft, faults) = read(text)?;
        faults.or(Some(draft))
    }
}

/// Gives as good a draft as the text allows, so that later checks can add their faults to these.
/// Only a file beyond the limits gives none.
pub(super) fn read(text: &str) -> Result<(Draft, Faults), Vec<Fault>> {
    if text.len() > MAX_TEXT_BYTES {
        return Err(Faults::over_limit((1, 1), Problem::TooBig));
    }
    let mut reader = Reader {
        name: None,
        time: None,
        style: None,
        grid: Grid::opened_at((1, 1)),
        areas: Vec::new(),
        faults: Faults::default(),
    };
    for (number, line) in lines(text) {
        let content = unwrap_source_code(line);
        let indent = content.as_ptr().addr() - line.as_ptr().addr();
        let position = (number, 1 + line[..indent].chars().count() as u32);
        (reader.line(position, content)).map_err(|limit| Faults::over_limit(position, limit))?;
    }
    reader.close_grid((1, 1));

    let blank = Draft::blank(0);
    let draft = Draft {
        name: reader
            .name
            .filter(|name| !name.is_empty())
            .unwrap_or(blank.name),
        time: reader.time.unwrap_or(blank.time),
        style: reader.style.unwrap_or(blank.style),
        areas: reader.areas,
    };
    Ok((draft, reader.faults))
}

/// Takes off the indent, quotes and comma that a row has as an item of a list of strings, and the
/// list's brackets.
fn unwrap_source_code(line: &str) -> &str {
    let line = line.trim();
    let item = line.trim_end_matches([',', ';', '+', ' ', '\t']);
    // Square brackets are tiles too, so they go only from round quotes, or from a line of their own.
    let bare = item.trim_matches(['[', ']', '(', ')', '{', '}', ',', ' ', '\t']);
    match bare
        .strip_prefix(QUOTES)
        .and_then(|rest| rest.strip_suffix(QUOTES))
    {
        Some(quoted) => quoted.strip_suffix("\\n").unwrap_or(quoted).trim(),
        None if bare.is_empty() && item.len() == 1 => bare,
        None if line.contains(':') => line,
        // Without quotes, a `+` is a boost pad and joins nothing.
        None => line.trim_end_matches([',', ';', ' ', '\t']),
    }
}

impl<'a> Reader<'a> {
    /// Fails only at a limit.
    fn line(&mut self, position: TextPosition, content: &'a str) -> Result<(), Problem> {
        if let Some((key, value)) = content.split_once(':') {
            let key = key.trim().to_ascii_lowercase();
            if key == "area" && !self.grid.rows.is_empty() {
                self.close_grid(position);
                if self.areas.len() == MAX_AREAS {
                    return Err(Problem::TooManyAreas);
                }
            }
            if let Err(problem) = self.header(&key, value.trim()) {
                self.faults.at(position, problem);
            }
        } else if !content.is_empty() {
            let width = content.chars().count();
            if width > MAX_COLUMNS {
                return Err(Problem::TooWide(width));
            }
            self.grid.rows.push(Row {
                start: position,
                glyphs: content,
                width,
            });
        }
        Ok(())
    }

    fn header(&mut self, key: &str, value: &str) -> Result<(), Problem> {
        let repeated = match key {
            "name" => self.name.replace(name(value)?).is_some(),
            "time" => {
                let time = value
                    .parse()
                    .ok()
                    .filter(|time| (1..=MAX_TIME).contains(time));
                self.time.replace(time.ok_or(Problem::BadTime)?).is_some()
            }
            "style" => {
                let style = Style::named(value).ok_or(Problem::UnknownStyle)?;
                self.style.replace(style).is_some()
            }
            "theme" => {
                let theme = Theme::named(value).ok_or(Problem::UnknownTheme)?;
                self.grid.theme.replace(theme).is_some()
            }
            "area" => !std::mem::replace(&mut self.grid.name, name(value)?).is_empty(),
            _ => return Err(Problem::UnknownKey),
        };
        if repeated {
            Err(Problem::RepeatedKey)
        } else {
            Ok(())
        }
    }

    /// Turns the rows read so far into an area, and opens the next grid at `next`.
    fn close_grid(&mut self, next: TextPosition) {
        let grid = std::mem::replace(&mut self.grid, Grid::opened_at(next));
        if grid.rows.len() != ROWS {
            let row = grid.rows.get(ROWS).or(grid.rows.last());
            let position = row.map_or(grid.opened_at, |row| row.start);
            self.faults.at(position, Problem::RowCount(grid.rows.len()));
        }
        // Rows are lined up from the bottom, so a miscounted grid raises no other false faults.
        let rows = &grid.rows[grid.rows.len().saturating_sub(ROWS)..];
        let missing = ROWS - rows.len();
        let mut starts = vec![rows.first().map_or(grid.opened_at, |row| row.start); missing];
        starts.extend(rows.iter().map(|row| row.start));
        self.faults.row_starts.push(starts);

        let expected = commonest_width(rows);
        let widest = rows.iter().map(|row| row.width).max().unwrap_or(0);
        let theme = grid.theme.or(self.areas.first().map(|main| main.theme));
        let mut area = Area::blank(self.areas.len() as u8, theme.unwrap_or_default(), widest);
        area.name = grid.name;
        for (from_bottom, row) in grid.rows.iter().rev().enumerate() {
            self.read_row(
                row,
                expected,
                &mut area,
                (ROWS - 1).checked_sub(from_bottom),
            );
        }
        self.areas.push(area);
    }

    fn read_row(&mut self, row: &Row, expected: usize, area: &mut Area, number: Option<usize>) {
        let position = |column: usize| (row.start.0, row.start.1 + column as u32);
        if row.width != expected {
            let found = row.width;
            let problem = Problem::Ragged { found, expected };
            self.faults.at(position(found.min(expected)), problem);
        }
        let mut previous = None;
        for (column, glyph) in row.glyphs.chars().enumerate() {
            match (Tile::from_glyph(glyph), number) {
                (Some(tile), Some(number)) => area.columns[column][number] = tile,
                (None, _) if previous != Some(glyph) => {
                    self.faults
                        .at(position(column), Problem::UnknownTile(glyph));
                }
                _ => {}
            }
            previous = Some(glyph);
        }
    }
}

impl Grid<'_> {
    fn opened_at(opened_at: TextPosition) -> Self {
        Grid {
            opened_at,
            name: String::new(),
            theme: None,
            rows: Vec::new(),
        }
    }
}

/// The width that most rows agree on, so that the odd one out gets the blame even if it is first.
fn commonest_width(rows: &[Row]) -> usize {
    let votes = |width: &usize| rows.iter().filter(|row| row.width == *width).count();
    rows.iter()
        .map(|row| row.width)
        .max_by_key(votes)
        .unwrap_or(0)
}

fn name(text: &str) -> Result<String, Problem> {
    // These would reorder whatever is printed after the name.
    let reorders = |c: &char| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if text.chars().count() > MAX_NAME_CHARS || text.contains(char::is_control) {
        return Err(Problem::BadName);
    }
    Ok(text.chars().filter(|c| !reorders(c)).collect())
}
