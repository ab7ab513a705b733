//! Draws a racer: picks the pose and costume that its state calls for.

use super::art;
use super::art::hero_sheet::{CELL, Costume, Form, Pose, Rim};
use super::drawer::SpriteDrawer;
use super::paint::{MIRROR, PLAIN};
use super::terrain::TerrainState;
use super::view_rect::{TILE, art_pixels, within};
use flagrush_shared::keys::Keys;
use flagrush_shared::level::{PX, Style};
use flagrush_shared::run::Run;
use flagrush_shared::sim::feel::{PIPE_SPEED, PIPE_TICKS};
use flagrush_shared::sim::{Activity, Facing, Power, Swing};

/// How long the slide down the flagpole and the run off screen take together.
pub const FINISH_MS: f64 = 2000.0;
const SLIDE_MS: f64 = 550.0;
const CHEER_MS: f64 = 400.0;
/// Art pixels covered by each frame of the run, so that feet keep pace at any speed.
const STRIDE_LENGTH: f64 = 9.0;

/// A racer as it is to be drawn in one frame.
#[derive(Clone, Copy)]
pub struct HeroSprite {
    /// The feet, in art pixels.
    pub x: f64,
    pub y: f64,
    pub pose: Pose,
    pub rim: Rim,
    is_in_bubble: bool,
    pub facing: Facing,
    costume: Costume,
    swing: Option<Swing>,
    /// How many rows are hidden inside a pipe.
    sunk: i32,
}

impl HeroSprite {
    /// Standing still, with no run behind it.
    pub fn standing(look: u8, style: Style, (x, y): (f64, f64)) -> Self {
        let form = if style == Style::Hunter {
            Form::Hunter
        } else {
            Form::Small
        };
        Self {
            x,
            y,
            pose: Pose::Stand,
            rim: Rim::None,
            is_in_bubble: false,
            facing: Facing::Right,
            costume: Costume { look, form },
            swing: None,
            sunk: 0,
        }
    }

    /// The racer of a run, with its feet at `feet`.
    pub fn of(drawer: &SpriteDrawer, run: &Run, look: u8, feet: (f64, f64)) -> Self {
        let racer = run.racer();
        let mut figure = Self {
            facing: racer.facing,
            swing: racer.swing(),
            ..Self::standing(look, run.style(), feet)
        };
        match racer.power {
            Power::Small => {}
            Power::Big => figure.costume.form = Form::Big,
            Power::Ember => figure.costume.form = Form::Ember,
        }
        let sink = |ticks: u8| {
            let mouth = art_pixels(racer.body.y - PIPE_SPEED * i64::from(ticks)) + f64::from(TILE);
            (feet.1 - mouth) as i32
        };
        match racer.activity {
            Activity::Free => figure.pose = free_pose(drawer, run, feet.0, look),
            Activity::Staggered { .. } | Activity::Dead { .. } => {
                (figure.pose, figure.swing) = (Pose::Sprawl, None)
            }
            Activity::Bubbled { .. } => (figure.pose, figure.is_in_bubble) = (Pose::Cheer, true),
            Activity::Entering { ticks } => (figure.pose, figure.sunk) = (Pose::Fall, sink(ticks)),
            Activity::Emerging { ticks } => {
                (figure.pose, figure.sunk) = (Pose::Cheer, sink(PIPE_TICKS - ticks))
            }
        }
        figure
    }

    /// Flung up, and then tumbling off the bottom of the screen.
    pub fn die(&mut self, age_ms: f64) {
        let flight_ms = within(age_ms - 70.0, 0.0, 3000.0);
        self.y += flight_ms * (0.0008 * flight_ms - 0.3);
        if (flight_ms / 110.0) as u32 % 2 == 1 {
            self.facing = self.facing.turned();
        }
    }

    /// Down the pole, a hop for joy, and away to the right.
    pub fn finish(&mut self, tiles: &TerrainState, pole_column: i32, age_ms: f64) {
        let floor = tiles
            .floor_below(pole_column, (self.y as i32 - 1) / TILE)
            .map_or(self.y, |row| (row * TILE).into());
        let pole = f64::from(pole_column * TILE + TILE / 2);
        (self.facing, self.swing) = (Facing::Right, None);
        if age_ms < SLIDE_MS {
            let slid = age_ms / SLIDE_MS;
            (self.pose, self.x, self.y) = (
                Pose::Pole,
                pole - 6.0,
                self.y + (floor - self.y) * slid * slid,
            );
        } else if age_ms < SLIDE_MS + CHEER_MS {
            let hop = (age_ms - SLIDE_MS) / CHEER_MS;
            (self.pose, self.x, self.y) = (
                Pose::Cheer,
                pole - 6.0 + 20.0 * hop,
                floor - 64.0 * hop * (1.0 - hop),
            );
        } else {
            let running_ms = age_ms - SLIDE_MS - CHEER_MS;
            self.x = pole + 14.0 + running_ms * (0.07 + 0.0003 * running_ms);
            (self.pose, self.y) = (stride(running_ms / 6.0), floor);
        }
    }

    pub fn set_look(&mut self, look: u8) {
        self.costume.look = look;
    }

    /// The y just above the ears.
    pub fn top(&self) -> f64 {
        self.y - 25.0
    }

    pub fn draw(&self, drawer: &SpriteDrawer) {
        let is_left = self.facing == Facing::Left;
        let part = [
            self.pose as i32 * CELL,
            i32::from(is_left) * CELL,
            CELL,
            CELL - self.sunk.max(0),
        ];
        // The line under the feet lies on the ground.
        drawer.part(
            drawer.cache.hero(self.costume, self.rim),
            part,
            self.x - f64::from(CELL / 2),
            self.y - f64::from(CELL - 1),
        );
        if self.is_in_bubble {
            drawer.sprite(art::RESCUE_BUBBLE, self.x, self.y + 5.0, PLAIN);
        }
        if let Some(swing) = self.swing {
            let (frame, ahead, up) = match swing {
                Swing::WindUp => (0, -20.0, 2.0),
                Swing::Lash => (1, 22.0, 2.0),
                Swing::Recovery => (2, 22.0, 1.0),
            };
            let (x, flip) = if is_left {
                (self.x - ahead, MIRROR)
            } else {
                (self.x + ahead, PLAIN)
            };
            drawer.sprite(art::WHIP.frame(frame), x, self.y - up, flip);
        }
    }
}

fn free_pose(drawer: &SpriteDrawer, run: &Run, x: f64, look: u8) -> Pose {
    let racer = run.racer();
    let body = racer.body;
    let against_motion = if body.vx > 0 { Keys::LEFT } else { Keys::RIGHT };
    match racer.swing() {
        Some(Swing::WindUp) => Pose::WindUp,
        Some(Swing::Lash | Swing::Recovery) => Pose::Lash,
        // A racer starts off the ground, but should wait for GO on its feet.
        None if !body.grounded && body.vy != 0 => {
            if body.vy < PX {
                Pose::Rise
            } else {
                Pose::Fall
            }
        }
        None if body.vx.abs() < PX / 3 => {
            match drawer.animation_step(160).wrapping_add(u32::from(look) * 5) % 24 {
                23 => Pose::Blink,
                beat if beat % 8 >= 4 => Pose::Breathe,
                _ => Pose::Stand,
            }
        }
        None if run.held().has(against_motion) && run.level().is_some() => Pose::Skid,
        None => stride(x * body.vx.signum() as f64),
    }
}

fn stride(distance: f64) -> Pose {
    use Pose::{Stride1, Stride2, Stride3, Stride4, Stride5, Stride6};
    [Stride1, Stride2, Stride3, Stride4, Stride5, Stride6]
        [((distance / STRIDE_LENGTH) as i32).rem_euclid(6) as usize]
}
