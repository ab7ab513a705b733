//! The scene at the end of a cup: the first three on their steps, and the rest beside them.

use flagrush_shared::level::{Area, ROWS, Style, Theme, Tile};
use flagrush_shared::sim::Facing;

use super::art::hero_sheet::{Pose, Rim};
use super::art::{self, Icon};
use super::drawer::SpriteDrawer;
use super::hero::HeroSprite;
use super::name_tags::NameTags;
use super::paint::PLAIN;
use super::scene::TagKind;
use super::view_rect::{TILE, ViewRect, snap};

const COLUMNS: i32 = 40;
const FLOOR: f64 = (13 * TILE) as f64;
const MIDDLE: f64 = (COLUMNS * TILE / 2) as f64;
/// The least that is in view, in art pixels.
const MIN_VIEW: (f64, f64) = (104.0, 124.0);
const STEP_WIDTH: f64 = 32.0;
/// Where each racer stands, from the middle, in the order of their places.
const SPOTS: [f64; 9] = [0.0, -32.0, 32.0, -60.0, 60.0, -78.0, 78.0, -96.0, 96.0];
/// The height of each step, and the colours of its top, face and foot.
const STEPS: [(f64, [&str; 3]); 3] = [
    (36.0, ["#fff5b0", "#ffd94f", "#db7820"]),
    (26.0, ["#ffffff", "#dbdeeb", "#8886a5"]),
    (18.0, ["#dba86b", "#b57949", "#5c3532"]),
];
const HOP_MS: f64 = 620.0;

pub struct Podium<'a> {
    pub theme: Theme,
    pub now_ms: f64,
    /// Best first.
    pub racers: &'a [PodiumRacer],
}

#[derive(Clone, PartialEq)]
pub struct PodiumRacer {
    pub name: String,
    pub look: u8,
    /// Racers can share one.
    pub place: u32,
    pub is_own: bool,
}

pub fn area(theme: Theme) -> Area {
    let mut area = Area::blank(0, theme, COLUMNS as usize);
    for column in &mut area.columns {
        column[ROWS - 2..].fill(Tile::Ground);
    }
    area
}

pub fn view((width, height): (f64, f64)) -> ViewRect {
    let scale = (width / MIN_VIEW.0)
        .min(height / MIN_VIEW.1)
        .floor()
        .max(1.0);
    let below = ((height / scale - MIN_VIEW.1) / 4.0 + 10.0).min(30.0);
    ViewRect {
        scale,
        left: snap(MIDDLE * scale - width / 2.0),
        top: snap((FLOOR + below) * scale - height),
        width,
        height,
    }
}

/// Where confetti is thrown from.
pub fn confetti_source(burst: u32) -> (f64, f64) {
    (
        MIDDLE + [-36.0, 36.0, 0.0][burst as usize % 3],
        FLOOR - 84.0,
    )
}

pub fn draw(drawer: &SpriteDrawer, podium: &Podium, tags: &mut NameTags) {
    let mut labels = Vec::new();
    for (index, (racer, spot)) in podium.racers.iter().zip(SPOTS).enumerate() {
        let (x, step) = (
            MIDDLE + spot,
            STEPS
                .get(racer.place as usize - 1)
                .filter(|_| index < STEPS.len()),
        );
        let top = FLOOR - step.map_or(0.0, |step| step.0);
        if let Some(&(height, colours)) = step {
            draw_step(drawer, x, height, colours, racer.place);
        }
        let mut figure = HeroSprite::standing(racer.look, Style::Classic, (x, top));
        figure.facing = if spot > 0.0 {
            Facing::Left
        } else {
            Facing::Right
        };
        figure.rim = if racer.is_own { Rim::White } else { Rim::None };
        let mut label_y = figure.top() - 1.0;
        if racer.place == 1 {
            let hop = (drawer.ambient_ms / HOP_MS).fract();
            (figure.pose, figure.y) = (Pose::Cheer, top - 40.0 * hop * (1.0 - hop));
            drawer.sprite(
                art::ICON.frame(Icon::Trophy as u32),
                x + 9.0,
                figure.y - 13.0,
                PLAIN,
            );
            label_y -= 10.0;
        } else if (drawer.animation_step(260) + index as u32).is_multiple_of(2) {
            figure.pose = Pose::Breathe;
        }
        figure.draw(drawer);
        labels.extend(step.map(|_| (racer, (x, label_y))));
    }
    for (racer, at) in labels {
        tags.draw(drawer, &racer.name, racer.look, TagKind::Player, at);
    }
}

fn draw_step(drawer: &SpriteDrawer, x: f64, height: f64, [top, face, foot]: [&str; 3], place: u32) {
    let (left, y, inner) = (x - STEP_WIDTH / 2.0, FLOOR - height, STEP_WIDTH - 1.0);
    drawer.fill("#171226", [left, y, STEP_WIDTH + 1.0, height + 1.0]);
    drawer.fill(face, [left + 1.0, y + 1.0, inner, height - 1.0]);
    drawer.fill(top, [left + 1.0, y + 1.0, inner, 2.0]);
    drawer.fill(foot, [left + 1.0, y + 3.0, inner, 1.0]);
    drawer.fill(foot, [left + 1.0, FLOOR - 2.0, inner, 2.0]);
    drawer.sprite(art::DIGIT.frame(place), x, y + 14.0, PLAIN);
}
