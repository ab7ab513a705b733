//! The author's finishing runs, which prove a level that the checker cannot.

use flagrush_shared::keys::Tape;
use flagrush_shared::level::Version;
use flagrush_shared::search::Route;
use serde::{Deserialize, Serialize};

const MAX_RUNS: usize = 8;
/// Older runs are forgotten beyond this. The latest is kept whatever its size.
const MAX_KEYS_BYTES: usize = 128 << 10;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct AuthorRun {
    version: String,
    time_ms: u32,
    /// As keys text.
    keys: String,
}

/// The fastest on each version of a draft that its author has finished, newest first.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct AuthorRuns(Vec<AuthorRun>);

impl AuthorRuns {
    pub fn add(&mut self, version: Version, route: &Route) {
        self.insert(AuthorRun {
            version: version.to_string(),
            time_ms: route.time_ms,
            keys: route.keys.to_string(),
        });
    }

    /// Adds all of `newer`, as when two tabs have the same draft open.
    pub fn merge(&mut self, newer: &AuthorRuns) {
        (newer.0.iter().rev()).for_each(|run| self.insert(run.clone()));
    }

    /// The keys worth trying on `version`: its own run, and the newest, since an edit away from
    /// the route leaves that one finishing.
    pub fn candidates(&self, version: Version) -> Vec<Tape> {
        let version = version.to_string();
        let runs = self.0.iter().enumerate();
        runs.filter(|(index, run)| *index == 0 || run.version == version)
            .filter_map(|(_, run)| Tape::parse(&run.keys).ok())
            .collect()
    }

    fn insert(&mut self, run: AuthorRun) {
        let runs = &mut self.0;
        let earlier = runs.iter().position(|known| known.version == run.version);
        let earlier = earlier.map(|index| runs.remove(index));
        let faster = earlier.filter(|earlier| earlier.time_ms <= run.time_ms);
        runs.insert(0, faster.unwrap_or(run));
        let bytes = |runs: &[AuthorRun]| runs.iter().map(|run| run.keys.len()).sum::<usize>();
        while runs.len() > MAX_RUNS || runs.len() > 1 && bytes(runs) > MAX_KEYS_BYTES {
            runs.pop();
        }
    }
}
