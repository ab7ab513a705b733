//! Shows whose each piece of a trap cup is, in the builder's colour.

use flagrush_shared::run::Run;
use flagrush_shared::traps::Role;

use super::drawer::SpriteDrawer;
use super::scene::{BuilderMark, feet_of};
use super::view_rect::TILE;

const INK: &str = "#171226";
/// The length of each arm of a corner, in art pixels.
const ARM: f64 = 5.0;

/// Corners round each piece. In a run, a creature has a pointer over its head instead.
pub fn draw(drawer: &SpriteDrawer, marks: &[BuilderMark], run: Option<&Run>) {
    let in_view = drawer.view.strips(TILE);
    for mark in marks {
        let columns = mark.placed.columns();
        match run {
            Some(run) if mark.placed.piece.role() == Role::Creature => {
                point_at_creature(drawer, mark, run)
            }
            _ if columns.end >= in_view.start && columns.start <= in_view.end => {
                corners(drawer, mark)
            }
            _ => {}
        }
    }
}

fn corners(drawer: &SpriteDrawer, BuilderMark { placed, colour }: &BuilderMark) {
    let edge = |tiles: i32| f64::from(tiles * TILE);
    let (columns, bottom) = (placed.columns(), i32::from(placed.row) + 1);
    let (left, right) = (edge(columns.start) - 1.0, edge(columns.end) + 1.0);
    let (top, bottom) = (
        edge(bottom - placed.piece.height()) - 1.0,
        edge(bottom) + 1.0,
    );
    let mut rects = Vec::new();
    for (arm_x, post_x) in [(left, left), (right - ARM, right - 2.0)] {
        for (arm_y, post_y) in [(top, top), (bottom - 2.0, bottom - ARM)] {
            rects.extend([[arm_x, arm_y, ARM, 2.0], [post_x, post_y, 2.0, ARM]]);
        }
    }
    fill_outlined(drawer, &rects, colour);
}

fn point_at_creature(drawer: &SpriteDrawer, mark: &BuilderMark, run: &Run) {
    let Some((column, row, _)) = mark.placed.tiles().next() else {
        return;
    };
    let home = run.area().cell(column, row);
    if let Some(actor) = run
        .actors()
        .iter()
        .find(|it| it.home == home && it.health > 0)
    {
        let (x, feet) = feet_of(actor.body.corner());
        let top = feet - 26.0;
        let rows =
            [0.0, 1.0, 2.0].map(|row| [x - 3.0 + row, top + 1.5 * row, 6.0 - 2.0 * row, 1.5]);
        fill_outlined(drawer, &rows, mark.colour);
    }
}

fn fill_outlined(drawer: &SpriteDrawer, rects: &[[f64; 4]], colour: &str) {
    for (style, grown) in [(INK, 0.5), (colour, 0.0)] {
        drawer.context.set_fill_style_str(style);
        for &[x, y, width, height] in rects {
            let (left, top) = drawer.view.to_device(x - grown, y - grown);
            let (right, bottom) = drawer.view.to_device(x + width + grown, y + height + grown);
            drawer
                .context
                .fill_rect(left, top, right - left, bottom - top);
        }
    }
}
