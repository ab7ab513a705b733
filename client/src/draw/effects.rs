//! Turns a run's events into particles, bouncing blocks and a shaking screen.

use super::art::hero_sheet::Pose;
use super::hero::HeroSprite;
use super::paint::jitter;
use super::particles::{
    BLAST, Burst, COIN, CONFETTI, DUST, FOOTFALL, GLINT, HALO, Particles, RUBBLE, SMOKE, SPARKLES,
    SPLASH, STREAK, STREAKS,
};
use super::scene::Scene;
use super::terrain::Bounce;
use super::view_rect::art_pixels;
use flagrush_shared::course::Mode;
use flagrush_shared::sim::{Cause, Event, EventKind, Kind};

const BOUNCE_MS: f64 = 190.0;
/// A shake of one art pixel dies away in this long.
const SHAKE_MS_PER_PIXEL: f64 = 70.0;
const TRAIL_MS: f64 = 70.0;

#[derive(Default)]
pub struct Effects {
    pub particles: Particles,
    pub bounces: Vec<Bounce>,
    /// How far the screen shakes, in art pixels.
    shake: f64,
    last_frame_ms: f64,
    last_trail_ms: f64,
}

impl Effects {
    /// Lets time pass, and starts whatever the events call for.
    pub fn advance(&mut self, scene: &Scene, events: &[Event]) {
        let elapsed_ms = (scene.now_ms - self.last_frame_ms).abs();
        self.last_frame_ms = scene.now_ms;
        self.particles.expire(scene.now_ms);
        self.shake = (self.shake - elapsed_ms / SHAKE_MS_PER_PIXEL).max(0.0);
        self.bounces.retain_mut(|bounce| {
            bounce.progress += elapsed_ms / BOUNCE_MS;
            bounce.progress < 1.0
        });
        events.iter().for_each(|event| self.start(scene, event));
    }

    fn start(&mut self, scene: &Scene, event: &Event) {
        use EventKind::*;
        let (x, y) = (art_pixels(event.x), art_pixels(event.y));
        let is_endless = scene.run.level().is_none();
        // The bursts, how far below the event they go off, and how hard the screen shakes.
        let (bursts, below, shake): (&[&'static Burst], i8, u8) = match event.kind {
            Jumped | Landed | Sprang => (&[&DUST], 6, 0),
            Boosted => (&[&STREAKS, &DUST], 0, 0),
            RingEntered => (&[&SPARKLES], 0, 0),
            AirJumped => (&[&HALO], 10, 0),
            Launched => (&[&STREAKS, &BLAST], -10, 1),
            Mired => (&[&SPLASH], 7, 0),
            HitWall | LedgeCracked | Fizzled(_) => (&[&FOOTFALL], 0, 0),
            CoinPaid => (&[&COIN, &SPARKLES], -12, 0),
            CoinTaken | ItemTaken(_) | Healed | ItemRose(_) => (&[&SPARKLES], -2, 0),
            Checkpoint(_) => (&[&SPARKLES, &SPARKLES], -10, 0),
            BrickSmashed => (&[&RUBBLE, &DUST], 0, 2),
            LedgeFell => (&[&DUST, &FOOTFALL], -4, 0),
            Beaten {
                kind: Kind::Boss, ..
            } => (&[&BLAST, &SMOKE, &SMOKE, &SPARKLES], -10, 7),
            // A monster falls apart by itself.
            Beaten { kind, .. } if kind.is_monster() => (&[], 0, 0),
            Beaten { .. } if is_endless => (&[&BLAST, &SMOKE, &SPARKLES], 0, 3),
            BubbleFormed | BubblePopped => (&[&SPARKLES, &SPARKLES], -4, 0),
            Beaten { .. } | Respawned | CandleSnuffed => (&[&SMOKE], 0, 0),
            Stomped | ShellKicked => (&[&BLAST], 0, 1),
            Struck(_) => (&[&BLAST], -2, 2),
            Thrown(Kind::Wave) => (&[&DUST], 6, 3),
            Died(Cause::Fell | Cause::GaveUp | Cause::OutOfTime) => (&[&SMOKE], 0, 2),
            Hurt | Died(_) => (&[&BLAST, &SMOKE], 0, 4),
            Finished if scene.reduced_motion => (&[&SPARKLES], 0, 0),
            Finished => (&[&CONFETTI, &CONFETTI], -30, 0),
            _ => (&[], 0, 0),
        };
        for burst in bursts {
            self.particles
                .emit(burst, (x, y + f64::from(below)), scene.now_ms);
        }
        self.shake = self.shake.max(shake.into());
        match event.kind {
            Bumped(_) | Sprang | Launched | RingEntered => {
                let cell = scene.run.terrain().cell_at(event.x, event.y);
                self.bounces.push(Bounce {
                    cell,
                    progress: 0.0,
                });
            }
            Beaten { points, .. } if scene.run.mode() == Mode::Campaign => {
                self.particles
                    .emit_points(points, (x, y - 12.0), scene.now_ms);
            }
            _ => {}
        }
    }

    /// Dust behind running and skidding feet, and whatever shows a comet, a boost, a ring or mud.
    pub fn trail(&mut self, scene: &Scene, figure: &HeroSprite) {
        if (scene.now_ms - self.last_trail_ms).abs() < TRAIL_MS || scene.run.racer().is_dead() {
            return;
        }
        let racer = scene.run.racer();
        let (burst, above) = match figure.pose {
            _ if racer.comet_ticks > 0 || racer.has_air_jump => (&GLINT, 10.0),
            _ if racer.boost_ticks > 0 && racer.body.vx != 0 => (&STREAK, 8.0),
            Pose::Stride2 | Pose::Stride5 if racer.mud_ticks > 0 => (&SPLASH, 1.0),
            Pose::Skid | Pose::Stride2 | Pose::Stride5 => (&FOOTFALL, 2.0),
            _ => return,
        };
        self.last_trail_ms = scene.now_ms;
        self.particles
            .emit(burst, (figure.x, figure.y - above), scene.now_ms);
    }

    /// How far the view is thrown in this frame, in art pixels.
    pub fn shake_offset(&self, scene: &Scene) -> (f64, f64) {
        let reach = if scene.reduced_motion {
            0.0
        } else {
            self.shake
        };
        let beat = (scene.now_ms / 33.0) as i32;
        (
            reach * f64::from(jitter(beat, 0, 2)) / 3.0,
            reach * f64::from(beat % 2 * 2 - 1) * 0.6,
        )
    }
}
