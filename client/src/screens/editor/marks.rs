//! What is drawn over the level: the grid, the route, the findings and the cursor.

use flagrush_shared::level::ROWS;
use web_sys::CanvasRenderingContext2d as Context;

use crate::editor::{Finding, HEIGHT_PX, Review, Severity, TILE_PX, Tool, Viewport, Workspace};

const INK: &str = "#171226";
const PAPER: &str = "#fff3df";
const OUTSIDE: &str = "#171226e6";
/// Every so many columns the grid has a number.
const NUMBERED_COLUMNS: i32 = 10;
/// Further findings in view are only marked, or their words would hide the level.
const MAX_CAPTIONS: usize = 3;

/// A context set to game px, and how many of those make one CSS px.
struct OverlayPainter<'a> {
    context: &'a Context,
    viewport: Viewport,
    css: f64,
}

pub fn draw(context: &Context, workspace: &Workspace) {
    let (viewport, document) = (workspace.viewport(), workspace.document());
    let painter = OverlayPainter {
        context,
        viewport,
        css: 1.0 / viewport.zoom(),
    };
    let area = document.area();
    painter.grid(area.columns.len() as i32);
    if !document.is_stroking() {
        let review = workspace.review();
        painter.route(review, area.index);
        painter.findings(&review.findings, area.index);
    }
    let (column, row) = workspace.cursor();
    let (x, y) = (f64::from(column) * TILE_PX, f64::from(row) * TILE_PX);
    match workspace.tool() {
        Tool::Pan => {}
        Tool::Stretch => painter.outline(PAPER, [x, 0.0, TILE_PX, HEIGHT_PX]),
        _ => painter.outline(PAPER, [x, y, TILE_PX, TILE_PX]),
    }
}

impl OverlayPainter<'_> {
    fn fill(&self, colour: &str, [x, y, width, height]: [f64; 4]) {
        self.context.set_fill_style_str(colour);
        self.context.fill_rect(x, y, width, height);
    }

    fn outline(&self, colour: &str, [x, y, width, height]: [f64; 4]) {
        for (colour, thickness_css) in [(INK, 5.0), (colour, 2.0)] {
            self.context.set_stroke_style_str(colour);
            self.context.set_line_width(thickness_css * self.css);
            self.context.stroke_rect(x, y, width, height);
        }
    }

    /// Words on a coloured tag, kept inside the view. The tag's middle top is at `x`, `y`.
    fn caption(&self, text: &str, colours: [&str; 2], x: f64, y: f64, keep_in_view: bool) {
        let Self {
            context,
            viewport,
            css,
        } = self;
        context.save();
        context.set_font("600 13px system-ui, sans-serif");
        let text_css = context
            .measure_text(text)
            .map_or(0.0, |metrics| metrics.width());
        let width_css = (text_css + 12.0).min(viewport.width() / css);
        let mut left = x - width_css * css / 2.0;
        if keep_in_view {
            left = left
                .min(viewport.left + viewport.width() - width_css * css)
                .max(viewport.left);
        }
        let _ = context.transform(*css, 0.0, 0.0, *css, left, y);
        self.fill(colours[0], [0.0, 0.0, width_css, 20.0]);
        context.set_fill_style_str(colours[1]);
        let _ = context.fill_text_with_max_width(text, 6.0, 14.5, width_css - 12.0);
        context.restore();
    }

    fn grid(&self, columns: i32) {
        let (left, width, end) = (
            self.viewport.left,
            self.viewport.width(),
            f64::from(columns) * TILE_PX,
        );
        let shown = (left / TILE_PX) as i32..columns.min(((left + width) / TILE_PX) as i32 + 1);
        self.context.set_fill_style_str("#8884");
        for row in 1..ROWS {
            self.context
                .fill_rect(left, row as f64 * TILE_PX, width, self.css);
        }
        for column in shown.clone() {
            self.context
                .fill_rect(f64::from(column) * TILE_PX, 0.0, self.css, HEIGHT_PX);
        }
        self.fill(OUTSIDE, [end, 0.0, width, HEIGHT_PX + TILE_PX]);
        self.fill(
            OUTSIDE,
            [0.0, 0.0, left + width + TILE_PX, -2.0 * HEIGHT_PX],
        );
        // Numbered from 1, as a text editor and the checker's reports count.
        for number in (shown.start + 1..=shown.end).filter(|number| number % NUMBERED_COLUMNS == 0)
        {
            let x = (f64::from(number) - 0.5) * TILE_PX;
            self.caption(
                &number.to_string(),
                ["#17122660", PAPER],
                x,
                self.viewport.top.max(0.0),
                false,
            );
        }
    }

    fn route(&self, review: &Review, area: u8) {
        let shown = self.viewport.left as i32..(self.viewport.left + self.viewport.width()) as i32;
        for (colour, size) in [(INK, 7.0), (PAPER, 4.0)] {
            self.context.set_fill_style_str(colour);
            for point in review
                .path
                .iter()
                .filter(|point| point.area == area && shown.contains(&point.x))
            {
                self.context.fill_rect(
                    f64::from(point.x) - size / 2.0,
                    f64::from(point.y) - size / 2.0,
                    size,
                    size,
                );
            }
        }
    }

    fn findings(&self, findings: &[Finding], area: u8) {
        let line = 23.0 * self.css;
        let mut captions: Vec<(&str, f64)> = Vec::new();
        for finding in findings {
            let Some(cell) = finding
                .cell
                .filter(|cell| cell.area == area && self.viewport.shows_column(cell.column))
            else {
                continue;
            };
            let colour = if finding.severity == Severity::Fault {
                "#f76e55"
            } else {
                "#ffd94f"
            };
            let (x, y) = (
                f64::from(cell.column) * TILE_PX,
                f64::from(cell.row) * TILE_PX,
            );
            self.outline(colour, [x, y, TILE_PX, TILE_PX]);
            if captions.len() < MAX_CAPTIONS
                && captions.iter().all(|said| said.0 != finding.message)
            {
                // A caption has a leader line, to keep it off the tiles that it is about.
                let direction = if y < HEIGHT_PX / 3.0 { 1.0 } else { -1.0 };
                let mut top = y + direction * 2.5 * TILE_PX;
                while captions
                    .iter()
                    .any(|taken| (taken.1 - top).abs() < line * 0.99)
                {
                    top += direction * line;
                }
                let anchor = if direction > 0.0 { y + TILE_PX } else { y };
                self.fill(
                    colour,
                    [
                        x + TILE_PX / 2.0 - self.css,
                        anchor,
                        2.0 * self.css,
                        top - anchor,
                    ],
                );
                self.caption(
                    &finding.message,
                    [colour, INK],
                    x + TILE_PX / 2.0,
                    top,
                    true,
                );
                captions.push((&finding.message, top));
            }
        }
    }
}
