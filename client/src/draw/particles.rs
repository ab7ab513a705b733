//! Dust, sparks, rubble and confetti. A particle's place follows from its age, so none is ever stepped.

use super::art::{self, Sprite, ThemeArt};
use super::drawer::SpriteDrawer;
use super::paint::{PLAIN, jitter, noise, wave};
use super::view_rect::LEVEL_HEIGHT;

const MAX_PARTICLES: usize = 96;

/// Particles let off together. Speeds are in art pixels a second.
pub struct Burst {
    sprite: Sprite,
    count: u8,
    /// How fast they scatter, sideways and up or down.
    scatter: (i16, i16),
    lift: i16,
    gravity: i16,
    life_ms: u16,
    /// Frames in a tumble. With none, the sprite plays once over the particle's life.
    tumble: u8,
}

/// Takes the count, the scatter, the lift and gravity, the life and the tumble.
const fn burst(
    sprite: Sprite,
    count: u8,
    scatter: (i16, i16),
    (lift, gravity): (i16, i16),
    life_ms: u16,
    tumble: u8,
) -> Burst {
    Burst {
        sprite,
        count,
        scatter,
        lift,
        gravity,
        life_ms,
        tumble,
    }
}

pub static FOOTFALL: Burst = burst(art::DUST, 1, (8, 4), (14, 0), 260, 0);
pub static DUST: Burst = burst(art::DUST, 4, (60, 5), (10, 0), 300, 0);
pub static SMOKE: Burst = burst(art::DUST, 9, (50, 50), (10, 0), 380, 0);
pub static GLINT: Burst = burst(art::SPARKLE, 1, (24, 30), (0, 0), 340, 0);
pub static SPARKLES: Burst = burst(art::SPARKLE, 6, (55, 55), (16, 60), 400, 0);
pub static BLAST: Burst = burst(art::BLAST, 1, (0, 0), (0, 0), 230, 0);
pub static COIN: Burst = burst(art::COIN, 1, (0, 0), (210, 720), 460, 4);
pub static RUBBLE: Burst = burst(art::RUBBLE, 6, (70, 60), (120, 700), 900, 4);
pub static CONFETTI: Burst = burst(art::CONFETTI, 40, (95, 70), (80, 130), 2200, 3);
pub static STREAK: Burst = burst(art::STREAK, 2, (20, 45), (0, 0), 240, 0);
pub static STREAKS: Burst = burst(art::STREAK, 6, (70, 60), (10, 0), 300, 0);
pub static HALO: Burst = burst(art::HALO, 1, (0, 0), (-20, 0), 280, 0);
pub static SPLASH: Burst = burst(art::SPLASH, 4, (45, 25), (85, 520), 360, 0);
static POINTS: Burst = burst(art::DIGIT, 1, (0, 0), (50, 60), 700, 1);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    /// Dust, which would hide them.
    BehindRacers,
    InFront,
}

struct Particle {
    burst: &'static Burst,
    first_frame: u32,
    born_ms: f64,
    position: (f64, f64),
    speed: (f64, f64),
}

#[derive(Default)]
pub struct Particles {
    live: Vec<Particle>,
    emitted: i32,
}

impl Particles {
    pub fn emit(&mut self, burst: &'static Burst, position: (f64, f64), now_ms: f64) {
        for index in 0..u32::from(burst.count) {
            self.add(burst, index * u32::from(burst.tumble), position, now_ms);
        }
    }

    /// A number that floats up.
    pub fn emit_points(&mut self, mut points: u32, (mut x, y): (f64, f64), now_ms: f64) {
        while points > 0 {
            self.add(&POINTS, points % 10, (x + 4.0, y), now_ms);
            (points, x) = (points / 10, x - 4.0);
        }
    }

    fn add(&mut self, burst: &'static Burst, first_frame: u32, position: (f64, f64), born_ms: f64) {
        self.emitted = self.emitted.wrapping_add(1);
        let scatter = |axis, reach: i16| f64::from(jitter(self.emitted, axis, reach.into()));
        let speed = (
            scatter(0, burst.scatter.0),
            scatter(1, burst.scatter.1) - f64::from(burst.lift),
        );
        if self.live.len() < MAX_PARTICLES {
            self.live.push(Particle {
                burst,
                first_frame,
                born_ms,
                position,
                speed,
            });
        }
    }

    /// Forgets those whose time is up.
    pub fn expire(&mut self, now_ms: f64) {
        self.live.retain(|particle| {
            (0.0..particle.burst.life_ms.into()).contains(&(now_ms - particle.born_ms))
        });
    }

    pub fn draw(&self, drawer: &SpriteDrawer, now_ms: f64, depth: Depth) {
        for &Particle {
            burst,
            first_frame,
            born_ms,
            position,
            speed,
        } in &self.live
        {
            if (burst.sprite == art::DUST) != (depth == Depth::BehindRacers) {
                continue;
            }
            let age_ms = now_ms - born_ms;
            let frame = match burst.tumble {
                0 => (age_ms / f64::from(burst.life_ms) * f64::from(burst.sprite.frames())) as u32,
                tumble => ((age_ms + speed.0.abs() * 9.0) / 60.0) as u32 % u32::from(tumble),
            };
            let seconds = age_ms / 1000.0;
            let x = position.0 + speed.0 * seconds;
            let y = position.1 + (speed.1 + f64::from(burst.gravity) * seconds / 2.0) * seconds;
            drawer.sprite(
                burst.sprite.frame(first_frame + frame),
                x,
                y + f64::from(burst.sprite.size().1 / 2),
                PLAIN,
            );
        }
    }
}

/// Leaves, embers or fireflies, one to each stretch of the track.
pub fn draw_motes(drawer: &SpriteDrawer, theme_art: &ThemeArt) {
    const STRETCH: i32 = 112;
    let seconds = drawer.ambient_ms / 1000.0;
    for stretch in drawer.view.strips(STRETCH) {
        let phase = f64::from(noise(stretch, 0, 100)) / 100.0;
        // The first two kinds fall, and the others rise.
        let fall = if theme_art.mote < 2 { 16.0 } else { -9.0 };
        let turns = phase + seconds * fall / f64::from(LEVEL_HEIGHT);
        let x = f64::from(stretch * STRETCH + STRETCH / 2)
            + 36.0 * wave(phase * 7.0 + seconds / 11.0)
            + 4.0 * wave(phase + seconds / 2.0);
        let frame = u32::from(theme_art.mote) * 2 + (seconds * 2.5 + phase * 9.0) as u32 % 2;
        drawer.sprite(
            art::MOTE.frame(frame),
            x,
            (turns - turns.floor()) * f64::from(LEVEL_HEIGHT),
            PLAIN,
        );
    }
}
