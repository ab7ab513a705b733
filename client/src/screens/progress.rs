//! What the player has achieved alone, as kept in this browser.

use flagrush_shared::run::{Recording, Run};
use serde::{Deserialize, Serialize};

use crate::app::App;
use crate::platform::storage::Key;
use crate::play::Take;

const KEY: Key = Key {
    name: "progress",
    version: 1,
};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// The ids of the levels that a campaign has reached.
    unlocked: Vec<String>,
}

impl Progress {
    pub fn load(app: &App) -> Self {
        app.storage.load(KEY).unwrap_or_default()
    }

    pub fn unlock(app: &App, id: &str) {
        let mut progress = Self::load(app);
        if !progress.is_unlocked(id) {
            progress.unlocked.push(id.into());
            app.storage.save(KEY, &progress);
        }
    }

    pub fn is_unlocked(&self, id: &str) -> bool {
        self.unlocked.iter().any(|unlocked| unlocked == id)
    }
}

/// A world's campaign in progress, at the start of a level. It is stored as its keys.
pub struct SavedCampaign {
    pub first_level: String,
    pub level: String,
    pub take: Take,
}

fn with_campaign_key<T>(world: u8, action: impl FnOnce(Key) -> T) -> T {
    action(Key {
        name: &format!("campaign-{world}"),
        version: 1,
    })
}

impl SavedCampaign {
    /// None also if the levels have changed since, so that the keys no longer fit them.
    pub fn load(app: &App, world: u8) -> Option<Self> {
        let text: String = with_campaign_key(world, |key| app.storage.load(key))?;
        let Recording { spec, tape } = Recording::parse(&text).ok()?;
        let catalog = app.catalog();
        let mut run = Run::replay(spec.course(&catalog).ok()?, &tape);
        run.proceed();
        let level = catalog
            .campaign_from(&spec.level)
            .get(run.stage())?
            .id
            .clone();
        let mut take = Take::new(run);
        take.tape = tape;
        Some(Self {
            first_level: spec.level,
            level,
            take,
        })
    }

    /// Whether one is stored, even if it no longer loads.
    pub fn exists(app: &App, world: u8) -> bool {
        with_campaign_key(world, |key| app.storage.load::<String>(key)).is_some()
    }

    pub fn save(app: &App, world: u8, recording: &Recording) {
        with_campaign_key(world, |key| app.storage.save(key, &recording.to_string()));
    }

    pub fn remove(app: &App, world: u8) {
        with_campaign_key(world, |key| app.storage.remove(key));
    }
}
