//! What public rooms need from the server: a count of who is racing, and ghosts.

use std::sync::{
    Arc,
    atomic::{AtomicU32, Ordering::Relaxed},
};

use flagrush_shared::{
    room::{GhostRequest, GhostRun},
    run::Recording,
};

use crate::store::Store;

/// The people in all public rooms. Clones share it.
#[derive(Clone, Default)]
pub struct Attendance(Arc<AtomicU32>);

/// One room's part of that, until it is dropped.
pub struct RoomAttendance {
    total: Attendance,
    people: u32,
}

impl Attendance {
    pub fn people(&self) -> u32 {
        self.0.load(Relaxed)
    }

    pub(super) fn of_room(&self) -> RoomAttendance {
        RoomAttendance {
            total: self.clone(),
            people: 0,
        }
    }
}

impl RoomAttendance {
    pub fn set(&mut self, people: u32) {
        let before = std::mem::replace(&mut self.people, people);
        self.total.0.fetch_add(people.wrapping_sub(before), Relaxed);
    }
}

impl Drop for RoomAttendance {
    fn drop(&mut self) {
        self.set(0);
    }
}

/// If the database cannot be read, the race keeps its bots.
pub async fn find_ghosts(store: &Store, request: &GhostRequest) -> Vec<GhostRun> {
    let runs = store
        .runs_near(request)
        .await
        .inspect_err(|error| tracing::warn!(%error, "cannot read ghosts"));
    let ghost = |(name, keys): (String, String)| {
        Some(GhostRun {
            name,
            tape: Recording::parse(&keys).ok()?.tape,
        })
    };
    runs.into_iter().flatten().filter_map(ghost).collect()
}
