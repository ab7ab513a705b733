//! Turns a run into picture and sound.

use flagrush_shared::sim::Event;

use super::recorded_run::RecordedRun;
use crate::audio::Audio;
use crate::draw::Scene;
use crate::platform::clock::Frame;
use crate::services::{Display, Profile};

#[derive(Clone, Copy)]
pub struct Presenter {
    pub audio: &'static Audio,
    pub display: &'static Display,
    pub profile: &'static Profile,
}

impl Presenter {
    /// Draws a scene, with the particles, sounds and music of the run that it follows.
    pub fn present(self, scene: Scene, events: &[Event]) {
        self.audio.follow(scene.run);
        self.audio.play_events(events);
        self.display.draw(scene, events);
    }

    /// The scene of a run, with the racer in the player's own look.
    pub fn own_scene(self, recorded: &RecordedRun, frame: Frame) -> Scene<'_> {
        Scene {
            look: self.profile.look(),
            ..recorded.scene(frame)
        }
    }
}
