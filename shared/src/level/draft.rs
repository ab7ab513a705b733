//! A level that is still being made.

use super::{Area, ROWS, Style, Theme};

/// The name of a level whose author has given it none.
pub const UNTITLED: &str = "Untitled";

/// Everything that a level file says, whether or not it can be played.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Draft {
    pub name: String,
    pub time: u32,
    pub style: Style,
    /// At least one. [`Draft::check`] numbers them by their order here.
    pub areas: Vec<Area>,
}

impl Draft {
    /// What a file with no header means, with `columns` columns of sky.
    pub fn blank(columns: usize) -> Draft {
        Draft {
            name: UNTITLED.to_owned(),
            time: 300,
            style: Style::default(),
            areas: vec![Area::blank(0, Theme::default(), columns)],
        }
    }

    pub fn to_text(&self) -> String {
        let mut text = format!("name: {}\ntime: {}\n", self.name, self.time);
        if self.style != Style::default() {
            text += &format!("style: {}\n", self.style.name());
        }
        for (index, area) in self.areas.iter().enumerate() {
            if index > 0 {
                text += &format!("\narea: {}\n", area.name);
            }
            text += &format!("theme: {}\n\n", area.theme.name());
            for row in 0..ROWS {
                text.extend(area.columns.iter().map(|column| column[row].glyph()));
                text.push('\n');
            }
        }
        text
    }
}
