//! Paints the tiles that never move, choosing edges and corners by their neighbours.

use super::grid::{CHUNK_COLUMNS, ChunkGrid};
use crate::draw::art::{self, Palette, Sprite, ThemeArt};
use crate::draw::paint::{Bitmap, MIRROR, PLAIN, UPSIDE_DOWN, noise};
use crate::draw::view_rect::{LEVEL_HEIGHT, TILE};
use flagrush_shared::level::{Group, Tile};

/// Below the level, the ground goes on for a few rows and fades away.
const PAINTED_ROWS: i32 = 19;
/// How far grass stands above the ground.
const BLADE_HEIGHT: i32 = 3;

/// A chunk's three planes, and where flames burn among its props.
pub struct Planes {
    pub props: Bitmap,
    pub terrain: Bitmap,
    pub pipes: Bitmap,
    pub flames: Vec<(i32, i32)>,
}

struct TilePainter<'a> {
    grid: &'a ChunkGrid,
    theme_art: &'a ThemeArt,
    palette: Palette,
    planes: Planes,
}

pub fn paint(grid: &ChunkGrid, theme_art: &ThemeArt) -> Planes {
    let plane = || Bitmap::new(CHUNK_COLUMNS * TILE, PAINTED_ROWS * TILE);
    let planes = Planes {
        props: plane(),
        terrain: plane(),
        pipes: plane(),
        flames: Vec::new(),
    };
    let mut painter = TilePainter {
        grid,
        theme_art,
        palette: theme_art.palette(),
        planes,
    };
    // From the bottom up, so that a block covers the grass under it. Neighbouring chunks'
    // props and outlines reach into this one.
    for row in (0..PAINTED_ROWS).rev() {
        for column in -1..=CHUNK_COLUMNS {
            painter.tile(column, row);
        }
    }
    let mut planes = painter.planes;
    let depth = PAINTED_ROWS * TILE - LEVEL_HEIGHT;
    for y in 0..depth {
        let opacity = 100 - (y / 4 * 4 + 4) * 100 / depth;
        planes
            .terrain
            .recolour_row(LEVEL_HEIGHT + y, &|colour| colour.faded(opacity));
    }
    planes
}

impl TilePainter<'_> {
    fn tile(&mut self, column: i32, row: i32) {
        let (x, y) = (column * TILE, row * TILE);
        let tile = self.grid.tile(column, row);
        match tile {
            Tile::Ground => {
                if (0..CHUNK_COLUMNS).contains(&column) {
                    self.ground(column, row);
                }
                self.prop(column, row);
            }
            Tile::Brick => self.block(art::BRICK, self.theme_art.brick, column, row),
            Tile::Stone => self.stone(column, row),
            Tile::Spikes => self
                .planes
                .terrain
                .stamp(art::SPIKES, x, y, &Palette::plain()),
            Tile::Lava if self.grid.tile(column, row - 1) == Tile::Lava => {
                self.planes
                    .terrain
                    .blit(&half(art::LAVA, column, &Palette::plain()), x, y, PLAIN);
            }
            Tile::Pole => self.pole(column, row),
            _ if tile.group() == Group::Pipe => self.pipe(tile, column, row),
            _ => {}
        }
    }

    fn ground(&mut self, column: i32, row: i32) {
        let (x, y) = (column * TILE, row * TILE);
        let grid = self.grid;
        let is_ground = |dx, dy| {
            let tile = grid.tile(column + dx, row + dy);
            // A speed tile is set into the ground, with no turf under it.
            tile == Tile::Ground || dy <= 0 && tile.group() == Group::Speed && tile.is_solid()
        };
        let is_top = !is_ground(0, -1);
        let paved = self.theme_art.paved;
        let palette = self.palette.with(self.theme_art.soil);
        let terrain = &mut self.planes.terrain;

        let fill = if paved {
            art::MASONRY
        } else {
            art::SOIL.frame(row as u32)
        };
        terrain.blit(&half(fill, column, &palette), x, y, PLAIN);
        darken(terrain, grid, column, row, &palette);

        if !is_ground(0, 1) {
            terrain.stand(art::UNDERSIDE, x + TILE / 2, y + TILE, &palette);
        }
        let sides = [(-1, PLAIN), (1, MIRROR)];
        let mut face = |sprite: Sprite, y| {
            for (side, flip) in sides {
                if !is_ground(side, 0) {
                    let x = if side < 0 {
                        x
                    } else {
                        x + TILE - sprite.size().0
                    };
                    terrain.blit(&sprite.bitmap(&palette), x, y, flip);
                }
            }
        };
        face(art::CLIFF, y);
        if !is_top {
            return;
        }
        let mut cover = half(
            if paved { art::PAVING } else { art::TURF },
            column,
            &palette,
        );
        let ledge = art::LEDGE.frame(paved.into()).bitmap(&palette);
        for (side, flip) in sides {
            if !is_ground(side, 0) {
                cover.blit(
                    &ledge,
                    if side < 0 { 0 } else { TILE - ledge.width },
                    0,
                    flip,
                );
            }
        }
        terrain.blit(&cover, x, y - BLADE_HEIGHT, PLAIN);
    }

    /// Perhaps stands something on this piece of ground.
    fn prop(&mut self, column: i32, row: i32) {
        let grid = self.grid;
        let has_room = (column - 1..=column + 1)
            .all(|column| grid.tile(column, row) == Tile::Ground && grid.is_open(column, row - 1));
        let luck = |column| noise(grid.first_column + column, row, 3) == 0;
        let props = self.theme_art.props;
        let sprite = if !has_room {
            return;
        } else if grid.tile(column - 1, row - 1) == Tile::Start {
            art::SIGNPOST
        } else if luck(column) && !luck(column - 1) {
            props[noise(row, grid.first_column + column, props.len() as i32) as usize]
        } else {
            return;
        };
        if grid.has_whip && [art::BARREL, art::BRAZIER, art::APPLE_BASKET].contains(&sprite) {
            return;
        }
        let (x, y) = (column * TILE + TILE / 2, row * TILE);
        self.planes.props.stand(sprite, x, y, &self.palette);
        if sprite == art::BRAZIER && (0..CHUNK_COLUMNS).contains(&column) {
            self.planes.flames.push((x, y - sprite.size().1));
        }
    }

    fn stone(&mut self, column: i32, row: i32) {
        let (x, y) = (column * TILE, row * TILE);
        let luck = noise(self.grid.first_column + column, row, 6) as u32;
        self.block(
            art::STONE.frame(luck.min(2)),
            self.theme_art.stone,
            column,
            row,
        );
        if (0..CHUNK_COLUMNS).contains(&column) {
            darken(
                &mut self.planes.terrain,
                self.grid,
                column,
                row,
                &self.palette.with(self.theme_art.stone),
            );
        }
        if !self.theme_art.paved && !self.grid.tile(column, row - 1).is_solid() {
            self.planes
                .terrain
                .blit(&half(art::MOSS, column, &self.palette), x, y - 2, PLAIN);
        }
        if !self.theme_art.paved && luck > 3 && self.grid.tile(column, row + 1) == Tile::Sky {
            self.planes
                .props
                .stamp(art::VINE.frame(luck), x + 3, y + TILE, &self.palette);
        }
    }

    /// A dark line on its open sides parts it from the backdrop.
    fn block(&mut self, sprite: Sprite, ramp: [u8; 4], column: i32, row: i32) {
        let (x, y) = (column * TILE, row * TILE);
        let terrain = &mut self.planes.terrain;
        terrain.stamp(sprite, x, y, &self.palette.with(ramp));
        let line = self.palette.colour(b'0');
        for (dx, dy) in [(-1, 0), (1, 0), (0, -1), (0, 1)] {
            if !self.grid.tile(column + dx, row + dy).is_solid() {
                let along = |step: i32| {
                    if step == 0 {
                        (0, TILE)
                    } else {
                        (step.max(0) * TILE + step.min(0), 1)
                    }
                };
                let ((left, width), (top, height)) = (along(dx), along(dy));
                terrain.rect(x + left, y + top, width, height, line);
            }
        }
    }

    fn pipe(&mut self, tile: Tile, column: i32, row: i32) {
        let is_body = |tile| matches!(tile, Tile::PipeLeft | Tile::PipeRight);
        let is_left = matches!(
            tile,
            Tile::MouthLeft | Tile::PipeLeft | Tile::Entrance | Tile::Exit
        );
        let hangs = is_body(self.grid.tile(column, row - 1)) && !is_body(tile);
        let sprite = art::PIPE.frame(is_body(tile).into());
        let picture = half(
            sprite,
            (!is_left).into(),
            &self.palette.with(self.theme_art.pipe),
        );
        self.planes.pipes.blit(
            &picture,
            column * TILE,
            row * TILE,
            if hangs { UPSIDE_DOWN } else { PLAIN },
        );
    }

    fn pole(&mut self, column: i32, row: i32) {
        let (x, y) = (column * TILE + TILE / 2, row * TILE);
        let (palette, props) = (Palette::plain(), &mut self.planes.props);
        props.stand(art::POLE, x, y + TILE, &palette);
        if self.grid.tile(column, row - 1) != Tile::Pole {
            props.stand(art::POLE_TOP, x, y + 1, &palette);
        }
        if self.grid.tile(column, row + 1).is_solid() {
            props.stand(art::POLE_FOOT, x, y + TILE + 1, &palette);
        }
    }
}

/// Shades a tile in bands, by the distance to the edge of the mass that it is part of.
fn darken(terrain: &mut Bitmap, grid: &ChunkGrid, column: i32, row: i32, palette: &Palette) {
    let depth_at = |dx, dy| grid.depth(column + dx, row + dy, grid.tile(column, row));
    let (left, right) = (
        (depth_at(0, 0), depth_at(0, 1)),
        (depth_at(1, 0), depth_at(1, 1)),
    );
    let dark = palette.colour(b'W').mix(palette.colour(b'0'), 45);
    for dx in 0..TILE {
        let ragged = noise((column & 1) * 4 + dx / 4, 0, 3);
        let top = left.0 + (right.0 - left.0) * dx / TILE + ragged;
        let bottom = left.1 + (right.1 - left.1) * dx / TILE + ragged;
        for dy in 0..TILE {
            let band = (top + (bottom - top) * dy / TILE - 4) / 9;
            if band > 0 {
                let (x, y) = (column * TILE + dx, row * TILE + dy);
                terrain.set(x, y, terrain.get(x, y).mix(dark, band * 19));
            }
        }
    }
}

/// The half of a sprite two tiles wide that belongs to a column.
fn half(sprite: Sprite, column: i32, palette: &Palette) -> Bitmap {
    let mut half = Bitmap::new(TILE, sprite.size().1);
    half.stamp(sprite, -(column & 1) * TILE, 0, palette);
    half
}

#[cfg(test)]
mod tests {
    use super::*;
    use flagrush_shared::level::{Area, Theme};

    #[test]
    fn ground_is_opaque_from_edge_to_edge_in_every_theme() {
        for theme in Theme::ALL {
            let mut area = Area::blank(0, theme, 40);
            area.columns
                .iter_mut()
                .for_each(|column| column[13..].fill(Tile::Ground));
            let terrain = paint(&ChunkGrid::read(&area, 1, true), ThemeArt::of(theme)).terrain;
            for x in 0..terrain.width {
                assert!((13 * TILE..LEVEL_HEIGHT).all(|y| terrain.get(x, y).alpha() == 255));
                assert_eq!(terrain.get(x, 12 * TILE).alpha(), 0);
            }
        }
    }
}
