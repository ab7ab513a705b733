//! Draws whole frames, back to front.

use super::camera::Camera;
use super::cast::Cast;
use super::effects::Effects;
use super::particles::{Depth, draw_motes};
use super::pen::Pen;
use super::plan::{self, View};
use super::racers::Field;
use super::scene::Scene;
use super::surface::Surface;
use super::tags::Tags;
use super::terrain::{Chunks, Track};
use super::window::{TILE, Window, snap};
use super::{endless, setting};
use flagrush_shared::level::{Area, Style};
use flagrush_shared::sim::Event;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

/// A racer that is suddenly this far away, in art pixels, has not run there.
const CUT_DISTANCE: f64 = 96.0;
const CUT_FADE_MS: f64 = 220.0;
const MOST_WAITING_EVENTS: usize = 64;

pub struct Stage {
    surface: Surface,
    camera: Camera,
    chunks: Chunks,
    cast: Cast,
    effects: Effects,
    tags: Tags,
    events: Vec<Event>,
    /// The area and x of the racer in the last frame.
    last_seen: Option<(u8, f64)>,
    cut_ms: f64,
    last_alive_ms: f64,
}

impl Stage {
    /// CSS decides the canvas's size.
    pub fn new(canvas: HtmlCanvasElement) -> Self {
        Self {
            surface: Surface::new(canvas),
            camera: Camera::default(),
            chunks: Chunks::default(),
            cast: Cast::default(),
            effects: Effects::default(),
            tags: Tags::default(),
            events: Vec::new(),
            last_seen: None,
            cut_ms: -CUT_FADE_MS,
            last_alive_ms: 0.0,
        }
    }

    /// Events of the followed run, to be shown from the next frame on.
    pub fn show(&mut self, events: &[Event]) {
        if self.events.len() < MOST_WAITING_EVENTS {
            self.events.extend_from_slice(events);
        }
    }

    /// Forgets the frames before, for a jump in time or to another racer.
    pub fn reset(&mut self) {
        self.camera.cut();
        self.effects = Effects::default();
        self.events.clear();
        self.last_seen = None;
    }

    pub fn draw(&mut self, scene: &Scene) {
        let (run, feet) = (scene.run, scene.feet());
        self.surface.begin_frame();
        self.follow(scene, feet.0);
        self.effects.advance(scene, &self.events);
        self.events.clear();

        let window = self.aim(scene, feet);
        let ambient_ms = if scene.reduced_motion {
            0.0
        } else {
            scene.now_ms
        };
        let pen = &self.surface.pen(window, ambient_ms);
        let track = &Track {
            terrain: run.terrain(),
            run: Some(run),
            knocks: &self.effects.knocks,
        };
        let field = Field::gather(pen, scene, track, scene.now_ms - self.last_alive_ms);
        self.chunks.refresh(pen, track);

        let theme = if run.level().is_some() {
            pen.sheets.backdrop(run.area().theme).draw(pen);
            run.area().theme
        } else {
            endless::draw_backdrop(pen, feet.0 as i32)
        };
        self.chunks.draw_props(pen);
        if let Some(best_x) = scene.best_x {
            endless::draw_best_marker(pen, best_x);
        }
        self.cast.draw(pen, scene);
        self.chunks.draw_terrain(pen, track);
        self.effects.trail(scene, &field.own);
        self.effects
            .particles
            .draw(pen, scene.now_ms, Depth::BehindRacers);
        field.draw(pen, scene);
        self.chunks.draw_pipes(pen);
        self.effects
            .particles
            .draw(pen, scene.now_ms, Depth::InFront);
        if !scene.reduced_motion {
            draw_motes(pen, setting::of(theme));
        }
        self.tags.begin(pen, self.surface.pixel_ratio);
        field.draw_labels(pen, scene, &mut self.tags);
        dim(pen, 1.0 - (scene.now_ms - self.cut_ms).abs() / CUT_FADE_MS);
    }

    /// The camera's view, shaken by whatever has just happened.
    fn aim(&mut self, scene: &Scene, feet: (f64, f64)) -> Window {
        let end = f64::from(scene.run.area().column_range().end * TILE);
        let end = scene.run.level().map(|_| end);
        let mut window = self.camera.frame(self.surface.size, feet, end);
        let jolt = self.effects.jolt(scene);
        window.left += snap(jolt.0 * window.scale);
        window.top += snap(jolt.1 * window.scale);
        window
    }

    /// Notices respawns, restarts and trips by pipe, and deaths.
    fn follow(&mut self, scene: &Scene, x: f64) {
        let racer = scene.run.racer();
        let last_seen = self.last_seen.replace((racer.area, x));
        if last_seen
            .is_some_and(|(area, last_x)| area != racer.area || (x - last_x).abs() > CUT_DISTANCE)
        {
            self.camera.cut();
            self.effects = Effects::default();
            if !scene.reduced_motion {
                self.cut_ms = scene.now_ms;
            }
        }
        if !racer.is_dead() || last_seen.is_none() {
            self.last_alive_ms = scene.now_ms;
        }
    }

    /// Draws an area as its file has it, with the places where creatures start.
    pub fn draw_area(&mut self, area: &Area, style: Style, view: &View, now_ms: f64) {
        self.surface.begin_frame();
        self.reset();
        let pen = &self.surface.pen(
            view.window(self.surface.size, self.surface.pixel_ratio),
            now_ms,
        );
        pen.sheets.backdrop(area.theme).draw(pen);
        plan::draw(pen, &mut self.chunks, area, style);
    }

    /// For drawing over `draw_area`, in game pixels. The next frame undoes whatever is set on it.
    pub fn overlay(&mut self, view: &View) -> CanvasRenderingContext2d {
        let window = view.window(self.surface.size, self.surface.pixel_ratio);
        self.surface.lend(window)
    }
}

fn dim(pen: &Pen, darkness: f64) {
    if darkness > 0.0 {
        pen.opacity(darkness);
        pen.context.set_fill_style_str("#171226");
        pen.context
            .fill_rect(0.0, 0.0, pen.window.width, pen.window.height);
        pen.opacity(1.0);
    }
}
