//! Draws an area with no run in it, for the editor and for pictures of levels.

use super::drawer::SpriteDrawer;
use super::hero::HeroSprite;
use super::paint::{MIRROR, PLAIN, UPSIDE_DOWN};
use super::scene::feet_of;
use super::terrain::{Chunks, TerrainState};
use super::view_rect::TILE;
use super::{actors, art};
use flagrush_shared::course::{Changes, Terrain};
use flagrush_shared::level::{Area, ROWS, Style, Tile};
use flagrush_shared::sim::Actor;

/// Everything but the backdrop.
pub fn draw(drawer: &SpriteDrawer, chunks: &mut Chunks, area: &Area, style: Style) {
    let terrain = Terrain {
        area,
        changes: &Changes::default(),
        wall_column: area.column_range().end,
    };
    let tiles = &TerrainState {
        terrain,
        run: None,
        bounces: &[],
    };
    chunks.refresh(drawer, tiles);
    chunks.draw_props(drawer);
    chunks.draw_terrain(drawer, tiles);
    chunks.draw_pipes(drawer);
    for column in drawer.view.strips(TILE) {
        for row in 0..ROWS as i32 {
            let (tile, cell) = (area.tile(column, row), area.cell(column, row));
            let (x, y) = feet_of((cell.x(), cell.y()));
            if let Some(actor) = Actor::starting_on(tile, cell) {
                drawer.sprite(
                    actors::portrait(actor.kind),
                    feet_of(actor.body.corner()).0,
                    y,
                    MIRROR,
                );
            } else if let Some(number) = tile.link() {
                drawer.sprite(art::DIGIT.frame(number), x, y - 1.0, PLAIN);
            } else if matches!(tile, Tile::Entrance | Tile::Exit) {
                drawer.sprite(
                    art::PIPE_ARROW,
                    x + 2.0,
                    y,
                    if tile == Tile::Exit {
                        UPSIDE_DOWN
                    } else {
                        PLAIN
                    },
                );
            } else if tile == Tile::Start {
                HeroSprite::standing(0, style, (x, y)).draw(drawer);
            }
        }
    }
}
