//! Starting a new campaign from a button.

use super::save::SaveSlot;
use crate::app::App;
use crate::navigation::Router;
use crate::platform::storage::Storage;
use crate::services::Levels;
use crate::ui;

#[derive(Clone, Copy)]
pub struct CampaignStarter {
    pub storage: &'static Storage,
    pub levels: &'static Levels,
    pub router: &'static Router,
}

impl CampaignStarter {
    pub fn new(app: &App) -> Self {
        Self {
            storage: app.storage,
            levels: app.levels,
            router: app.router,
        }
    }

    /// Starts afresh at level `id`, asking first if that gives up the world's saved campaign.
    pub fn start(self, world: u8, id: &str) {
        let slot = SaveSlot::new(self.storage, world);
        if !slot.is_taken() {
            return self.router.go(id);
        }
        let catalog = self.levels.catalog();
        let detail = ui::text(&format!("This ends {}.", slot.describe(&catalog)));
        let mut buttons = vec![ui::button("Cancel", ui::close_dialog)];
        if let Some(saved) = slot.load(&catalog) {
            let label = format!("Continue at {}", saved.level);
            let resume = ui::button(&label, move || self.router.go(&saved.level));
            buttons.insert(0, resume.class("primary"));
        }
        let safest = buttons.remove(0).focused();
        let id = id.to_owned();
        slot.claim();
        let restart = ui::button("Start again", move || {
            slot.clear();
            self.router.go(&id);
        });
        let buttons = ui::row(vec![safest]).children(buttons);
        ui::dialog(
            "Start again?",
            vec![detail, buttons.child(restart.class("danger"))],
        );
    }
}
