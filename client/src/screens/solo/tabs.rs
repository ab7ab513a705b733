//! What each tab of the solo menu shows, as plain values.

use flagrush_shared::course::{Course, endless};
use flagrush_shared::level::Catalog;
use flagrush_shared::track::TrackId;

use crate::platform::storage::Storage;
use crate::records::Records;
use crate::screens::game::campaign::{Progress, SaveSlot};
use crate::widgets;

#[derive(Clone, Copy, PartialEq)]
pub enum SoloTab {
    World(u8),
    Tracks,
    Endless,
    /// The levels that the server's operator added.
    Extra,
}

impl SoloTab {
    pub fn all(catalog: &Catalog) -> Vec<Self> {
        let has_extras = catalog.entries().iter().any(|entry| entry.world.is_none());
        let worlds = catalog.worlds().map(Self::World);
        (worlds.chain([Self::Tracks, Self::Endless]))
            .chain(has_extras.then_some(Self::Extra))
            .collect()
    }

    /// What follows `solo/` in its address.
    pub fn slug(self) -> String {
        match self {
            Self::World(world) => world.to_string(),
            Self::Tracks => "tracks".into(),
            Self::Endless => "endless".into(),
            Self::Extra => "extra".into(),
        }
    }

    pub fn label(self) -> String {
        match self {
            Self::World(world) => format!("World {world}"),
            Self::Tracks => "Tracks".into(),
            Self::Endless => "Endless".into(),
            Self::Extra => "Extra".into(),
        }
    }
}

#[derive(PartialEq)]
pub struct CampaignSummary {
    pub world: u8,
    /// Each level's id, and whether a campaign may start there.
    pub levels: Vec<(String, bool)>,
    /// Where the saved campaign has got to.
    pub saved_level: Option<String>,
    /// One is saved, on levels that have changed since.
    pub is_save_outdated: bool,
    pub best_score: Option<u32>,
}

#[derive(PartialEq)]
pub enum TabContent {
    /// Each level's id and best time, below the world's campaign if they are a world.
    Levels(Option<CampaignSummary>, Vec<(String, Option<u32>)>),
    /// Today's track and one of each grade, with their best times.
    Tracks(Vec<(TrackId, Option<u32>)>),
    /// The seed and the best score of the random course, and of today's.
    Endless([(u32, Option<u32>); 2]),
}

impl TabContent {
    pub fn read(
        tab: SoloTab,
        catalog: &Catalog,
        records: &Records,
        storage: &'static Storage,
        today: u32,
    ) -> Self {
        let world = match tab {
            SoloTab::World(world) => Some(world),
            SoloTab::Extra => None,
            SoloTab::Tracks => {
                let best_ms = |track: TrackId| records.best(&Course::Level(track.level()));
                let tracks = widgets::suggested_tracks(today).into_iter();
                return Self::Tracks(tracks.map(|track| (track, best_ms(track))).collect());
            }
            SoloTab::Endless => {
                let seeds = [endless::random_seed(0), today];
                return Self::Endless(
                    seeds.map(|seed| (seed, records.best(&Course::Endless(seed)))),
                );
            }
        };
        let entries = || {
            catalog
                .entries()
                .iter()
                .filter(|entry| entry.world == world)
        };
        let campaign = world.map(|world| {
            let (progress, slot) = (Progress::load(storage), SaveSlot::new(storage, world));
            let saved_level = slot.load(catalog).map(|saved| saved.level);
            let ids = entries().map(|entry| &entry.id).enumerate();
            let course = Course::World(entries().map(|entry| entry.level.clone()).collect());
            CampaignSummary {
                world,
                levels: ids
                    .map(|(index, id)| (id.clone(), index == 0 || progress.is_unlocked(id)))
                    .collect(),
                is_save_outdated: saved_level.is_none() && slot.is_taken(),
                saved_level,
                best_score: records.best(&course),
            }
        });
        let best_ms = |level| records.best(&Course::Level(level));
        let times = entries().map(|entry| (entry.id.clone(), best_ms(entry.level.clone())));
        Self::Levels(campaign, times.collect())
    }
}
