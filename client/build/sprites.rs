//! Reads sprite sources and gives each sprite its place in the atlas.

use crate::{Palette, lines};
use anyhow::{Context, Result, bail, ensure};
use std::cmp::Reverse;
use std::fmt::Write;

const ATLAS_WIDTH: usize = 1024;
const CLEAR: u8 = b'.';

#[derive(Default)]
pub struct Source {
    name: String,
    outlined: bool,
    mirrored: bool,
    /// Each frame's rows, as typed.
    frames: Vec<Vec<Vec<u8>>>,
}

impl Source {
    fn typed_size(&self) -> (usize, usize) {
        let width = self.frames.iter().flatten().map(Vec::len).max();
        let height = self.frames.iter().map(Vec::len).max();
        (width.unwrap_or(0), height.unwrap_or(0))
    }

    /// The size of a frame, with its mirrored half and the room for its outline.
    fn size(&self) -> (usize, usize) {
        let (width, height) = self.typed_size();
        let margin = 2 * usize::from(self.outlined);
        ((width << u8::from(self.mirrored)) + margin, height + margin)
    }

    /// The page adds outlines itself, since they would only cost bytes here.
    fn pixels(&self) -> Vec<u8> {
        let (width, height) = self.typed_size();
        let mut pixels = Vec::new();
        for frame in &self.frames {
            for y in 0..height {
                let mut row = frame.get(y).cloned().unwrap_or_default();
                row.resize(width, CLEAR);
                pixels.extend(&row);
                if self.mirrored {
                    pixels.extend(row.iter().rev());
                }
            }
        }
        pixels
    }
}

pub fn parse(text: &str, palette: &Palette) -> Result<Vec<Source>> {
    let mut sources: Vec<Source> = Vec::new();
    // How many frames stand side by side in the current paragraph.
    let mut abreast = 0;
    for (number, words) in lines(text) {
        let Some(first) = words.first() else {
            abreast = 0;
            continue;
        };
        if let Some(name) = first.strip_prefix('@') {
            let mut source = Source {
                name: name.to_uppercase(),
                ..Source::default()
            };
            for &option in &words[1..] {
                match option {
                    "outline" => source.outlined = true,
                    "mirror" => source.mirrored = true,
                    _ => bail!("line {number}: unknown option `{option}`"),
                }
            }
            sources.push(source);
            abreast = 0;
            continue;
        }
        let source = sources
            .last_mut()
            .with_context(|| format!("line {number}: no @name yet"))?;
        if abreast == 0 {
            abreast = words.len();
            source.frames.extend(vec![Vec::new(); abreast]);
        }
        ensure!(
            words.len() == abreast,
            "line {number}: expected {abreast} frames side by side"
        );
        for (frame, row) in source.frames.iter_mut().rev().zip(words.iter().rev()) {
            let known =
                |c: char| c == '.' || palette.get(c as usize).is_some_and(|&rgba| rgba != 0);
            if let Some(stray) = row.chars().find(|&c| !known(c)) {
                bail!("line {number}: `{stray}` is not in the palette");
            }
            frame.push(row.bytes().collect());
        }
    }
    Ok(sources)
}

/// Packs the sprites into rows, tallest first, each with its frames in a row. Returns their table as
/// Rust, and their pixels in source order, where similar pictures lie together and compress well.
pub fn pack(sources: &[Source]) -> Result<(String, Vec<u8>)> {
    let mut order: Vec<usize> = (0..sources.len()).collect();
    order.sort_by_key(|&index| Reverse(sources[index].size().1));
    let mut places = vec![(0, 0); sources.len()];
    let (mut x, mut y, mut atlas_height) = (0, 0, 0);
    for index in order {
        let Source { name, frames, .. } = &sources[index];
        let (width, height) = sources[index].size();
        let span = width * frames.len();
        ensure!(
            (1..=ATLAS_WIDTH).contains(&span),
            "{name} must be 1 to {ATLAS_WIDTH} pixels wide in all"
        );
        if x + span > ATLAS_WIDTH {
            (x, y) = (0, atlas_height);
        }
        places[index] = (x, y);
        x += span;
        atlas_height = atlas_height.max(y + height);
    }

    let (mut code, mut table, mut pixels) = (String::new(), String::new(), Vec::new());
    for (index, (source, (x, y))) in sources.iter().zip(places).enumerate() {
        let Source { name, outlined, .. } = source;
        let ((width, height), frames, offset) = (source.size(), source.frames.len(), pixels.len());
        writeln!(
            code,
            "pub const {name}: Sprite = Sprite {{ strip: {index}, frame: 0 }};"
        )?;
        writeln!(
            table,
            "Strip {{ offset: {offset}, x: {x}, y: {y}, width: {width}, height: {height}, frames: {frames}, outlined: {outlined} }},"
        )?;
        pixels.extend(source.pixels());
    }
    writeln!(
        code,
        "static STRIPS: [Strip; {}] = [{table}];",
        sources.len()
    )?;
    writeln!(
        code,
        "pub const ATLAS_SIZE: (i32, i32) = ({ATLAS_WIDTH}, {atlas_height});"
    )?;
    Ok((code, pixels))
}
