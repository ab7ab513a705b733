//! Levels by id, and the worlds that the built-in ones form.

use std::sync::Arc;

use super::Level;
use crate::keys::Tape;

/// The id, text and best known route of each file in `levels/`.
const BUILT_IN: &[(&str, &str, Option<&str>)] = include!(concat!(env!("OUT_DIR"), "/levels.rs"));

#[derive(Debug, Clone)]
pub struct CatalogEntry {
    pub id: String,
    pub level: Arc<Level>,
    /// The fastest known way to the flagpole in a race.
    pub route: Option<Tape>,
    /// The 2 of a built-in `2-1`. Other levels are in no world, whatever their ids.
    pub world: Option<u8>,
}

#[derive(Debug, Clone, Default)]
pub struct Catalog {
    entries: Vec<CatalogEntry>,
}

impl Catalog {
    pub fn built_in() -> Catalog {
        let entry = |&(id, text, route): &(&str, &str, Option<&str>)| {
            let (Ok(level), Ok(route)) = (Level::parse(text), route.map(Tape::parse).transpose())
            else {
                panic!("built-in level {id} or its route has faults");
            };
            CatalogEntry {
                id: id.to_owned(),
                level: Arc::new(level),
                route,
                world: id.split_once('-').and_then(|(world, _)| world.parse().ok()),
            }
        };
        Catalog {
            entries: BUILT_IN.iter().map(entry).collect(),
        }
    }

    /// Adds a level outside any world. Gives false, and changes nothing, if the id is taken.
    pub fn add(&mut self, id: &str, level: Arc<Level>, route: Option<Tape>) -> bool {
        let free = self.get(id).is_none();
        if free {
            self.entries.push(CatalogEntry {
                id: id.to_owned(),
                level,
                route,
                world: None,
            });
        }
        free
    }

    pub fn entries(&self) -> &[CatalogEntry] {
        &self.entries
    }

    pub fn get(&self, id: &str) -> Option<&CatalogEntry> {
        self.entries.iter().find(|entry| entry.id == id)
    }

    /// The numbers of the worlds, in order.
    pub fn worlds(&self) -> impl Iterator<Item = u8> {
        1..=(self.entries.iter().filter_map(|entry| entry.world).max()).unwrap_or(0)
    }

    /// A world's levels, in order.
    pub fn world(&self, number: u8) -> impl Iterator<Item = &CatalogEntry> {
        (self.entries.iter()).filter(move |entry| entry.world == Some(number))
    }

    /// The levels of a campaign begun at `id`: that level and the rest of its world, if any.
    pub fn campaign_from(&self, id: &str) -> Vec<&CatalogEntry> {
        match self.get(id) {
            Some(CatalogEntry {
                world: Some(world), ..
            }) => self
                .world(*world)
                .skip_while(|entry| entry.id != id)
                .collect(),
            alone => alone.into_iter().collect(),
        }
    }
}
