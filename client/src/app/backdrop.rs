//! The live scene behind the menus: each built-in level in turn, run along its best route.

use flagrush_shared::run::Run;

use super::App;
use crate::draw::Scene;
use crate::platform::clock::Frame;
use crate::play::Playback;

/// After so long without a frame, another screen has had the stage.
const ABSENCE_MS: f64 = 1000.0;

#[derive(Default)]
pub struct Backdrop {
    playback: Option<Playback>,
    shown: usize,
    last_frame_ms: f64,
}

impl App {
    pub fn draw_backdrop(&self, frame: Frame) {
        let mut backdrop = self.backdrop.borrow_mut();
        if frame.now_ms - std::mem::replace(&mut backdrop.last_frame_ms, frame.now_ms) > ABSENCE_MS
        {
            self.cut();
        }
        if backdrop
            .playback
            .as_ref()
            .is_none_or(|playback| playback.take.is_over())
        {
            let tracks = self.tracks();
            let track = &tracks[backdrop.shown % tracks.len()];
            backdrop.shown += 1;
            backdrop.playback = Some(Playback::new(
                Run::race(track.level.clone()),
                track.route.clone().unwrap_or_default(),
            ));
            self.cut();
        }
        let Some(playback) = &mut backdrop.playback else {
            return;
        };
        if !self.reduces_motion() {
            (0..frame.ticks).for_each(|_| playback.step());
        }
        let events = playback.take.drain_events();
        self.draw(
            Scene {
                look: self.look(),
                ..playback.take.scene(frame)
            },
            &events,
        );
    }
}
