// TEMPORARY: the old interface, until every screen has moved to the services.
#![allow(dead_code, unused_imports)]

use std::cell::Ref;
use std::rc::Rc;

use flagrush_shared::level::Catalog;
use flagrush_shared::protocol::api::ServerInfo;
use flagrush_shared::sim::Event;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::App;
use crate::draw::Scene;
pub use crate::navigation::{Command, Playtest, RivalState, Screen, static_screen as still};
use crate::platform::clock::Frame;
use crate::services::Reply;
pub use crate::services::{Player, ServerStatus as Link, Settings, Track};
use crate::ui::El;

pub fn until_server(app: &'static App, name: &'static str, view: El) -> Rc<dyn Screen> {
    crate::navigation::screen_until_online(app.api, app.router, name, view)
}

impl Link {
    pub fn excuse(self) -> Option<&'static str> {
        self.unavailable_reason()
    }
}

impl App {
    pub(super) fn forward_server_changes(&'static self) {
        self.api
            .changes
            .subscribe(|| _ = self.router.screen().map(|screen| screen.server_changed()))
            .forget();
    }
    pub fn draw(&self, scene: Scene, events: &[Event]) {
        self.display.draw(scene, events)
    }
    pub fn draw_backdrop(&self, frame: Frame) {
        self.backdrop.draw(frame)
    }
    pub fn cut(&self) {
        self.display.cut()
    }
    pub fn catalog(&self) -> Ref<'_, Catalog> {
        self.levels.catalog()
    }
    pub fn tracks(&self) -> Ref<'_, [Track]> {
        self.levels.tracks()
    }
    pub fn find_track(&self, id: &str, reply: Reply<Track>) {
        self.levels.find(id, reply)
    }
    pub fn player(&self) -> Player {
        self.profile.player()
    }
    pub fn look(&self) -> u8 {
        self.profile.look()
    }
    pub fn set_player(&self, player: Player) {
        self.profile.set_player(player)
    }
    pub fn address(&self) -> String {
        self.router.address()
    }
    pub fn go(&self, address: &str) {
        self.router.go(address)
    }
    pub fn redirect(&self, address: &str) {
        self.router.redirect(address)
    }
    pub fn set_address(&self, address: &str) {
        self.router.set_address(address)
    }
    pub fn show(&self, screen: Rc<dyn Screen>) {
        self.router.show(screen)
    }
    pub fn link(&self) -> Link {
        self.api.status()
    }
    pub fn server_info(&self) -> Ref<'_, Option<ServerInfo>> {
        self.api.info()
    }
    pub fn shareable(&self, address: &str) -> String {
        self.api.shareable(address)
    }
    pub fn get<T: DeserializeOwned + 'static>(&self, path: &str, reply: Reply<T>) {
        self.api.get(path, reply)
    }
    pub fn send<T: DeserializeOwned + 'static>(
        &self,
        method: &str,
        path: &str,
        body: &impl Serialize,
        reply: Reply<T>,
    ) {
        self.api.send(method, path, body, reply)
    }
    pub fn probe_server(&self) {
        self.api.probe()
    }
    pub fn settings(&self) -> Ref<'_, Settings> {
        self.preferences.get()
    }
    pub fn change_settings(&self, change: &dyn Fn(&mut Settings)) {
        self.preferences.change(change)
    }
    pub fn reduces_motion(&self) -> bool {
        self.preferences.reduces_motion()
    }
}
