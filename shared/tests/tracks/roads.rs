//! Telling a fork's two roads apart.

use flagrush_shared::{
    level::{ROWS, column_at, row_at},
    run::Run,
    search::{Route, best_line},
    track::{Placement, Role},
};

/// A fork's high road is whatever stands this many tiles high or more, as it is drawn.
const HIGH_ROAD_HEIGHT: i32 = 6;

/// Which road the racer stands on, and the share of the fork that is behind them, in percent.
fn road(run: &Run, placements: &[Placement]) -> Option<(bool, usize)> {
    let body = run.racer().body;
    let mut forks = placements.iter().filter(|it| it.piece.role == Role::Fork);
    forks.find_map(|fork| {
        let along = (column_at(body.x) as usize).checked_sub(fork.first_column)?;
        let percent = along * 100 / fork.piece.columns.len();
        let height = ROWS as i32 - 1 - row_at(body.y) - fork.lift as i32;
        (body.grounded && percent < 100).then_some((height >= HIGH_ROAD_HEIGHT, percent))
    })
}

pub fn keeps_low(run: &Run, placements: &[Placement]) -> bool {
    road(run, placements).is_none_or(|(is_high, _)| !is_high)
}

/// The ends of a fork are the way up and the way down.
pub fn keeps_high(run: &Run, placements: &[Placement]) -> bool {
    road(run, placements).is_none_or(|(is_high, percent)| is_high || !(25..70).contains(&percent))
}

pub fn best_ms(run: &Run, allowed: &dyn Fn(&Run) -> bool) -> Option<u32> {
    let keys = best_line(run, allowed)?;
    Some(Route::played(run, keys)?.time_ms)
}
