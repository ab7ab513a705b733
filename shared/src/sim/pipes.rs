//! Travel by marked pipe.

use super::{Activity, Body, EventKind, Tick, feel::*};
use crate::{
    keys::Keys,
    level::{PX, PipeLink, TILE, Tile},
};

/// How far off a mouth's middle the racer may stand and still go in.
const MOUTH_REACH: i64 = 28 * PX;
const DEPTH: i64 = PIPE_SPEED * PIPE_TICKS as i64;

impl Tick<'_> {
    pub(super) fn enter_pipe(&mut self) {
        let racer = &self.sim.racer;
        let asked = self.keys.has(Keys::DOWN) && racer.activity == Activity::Free;
        if asked && racer.body.grounded && self.link_under(0).is_some() {
            let racer = &mut self.sim.racer;
            racer.body = Body::at(racer.body.corner());
            (racer.activity, racer.whip_ticks) = (Activity::Entering { ticks: 0 }, 0);
            self.emit_at_racer(EventKind::EnteredPipe);
        }
    }

    /// The link whose entrance the racer has sunk `depth` into.
    fn link_under(&self, depth: i64) -> Option<PipeLink> {
        let body = &self.sim.racer.body;
        let entrance = [body.x + TILE / 2, body.x - TILE / 2]
            .map(|x| self.terrain().cell_at(x, body.y + TILE - depth))
            .into_iter()
            .filter(|cell| (cell.x() + TILE / 2 - body.x).abs() <= MOUTH_REACH)
            .find(|cell| self.environment.area.tile(cell.column, cell.row) == Tile::Entrance)?;
        let links = &self.environment.level?.links;
        links.iter().find(|link| link.entrance == entrance).copied()
    }

    pub(super) fn sink_into_pipe(&mut self, ticks: u8) {
        let Some(link) = self.link_under(PIPE_SPEED * i64::from(ticks)) else {
            unreachable!("a racer only sinks toward the middle of an entrance");
        };
        let racer = &mut self.sim.racer;
        if ticks + 1 < PIPE_TICKS {
            let off_middle = link.entrance.x() + TILE / 2 - racer.body.x;
            racer.body.x += off_middle.clamp(-2 * PIPE_SPEED, 2 * PIPE_SPEED);
            racer.body.y += PIPE_SPEED;
            racer.activity = Activity::Entering { ticks: ticks + 1 };
        } else {
            racer.area = link.exit.area;
            racer.body = Body::at((link.exit.x() + TILE / 2, link.exit.y() - TILE + DEPTH));
            racer.activity = Activity::Emerging { ticks: 0 };
            self.put_creatures_to_sleep();
            self.emit_at_racer(EventKind::LeftPipe);
        }
    }

    pub(super) fn rise_from_pipe(&mut self, ticks: u8) {
        let racer = &mut self.sim.racer;
        racer.body.y -= PIPE_SPEED;
        racer.activity = match ticks + 1 {
            PIPE_TICKS => Activity::Free,
            ticks => Activity::Emerging { ticks },
        };
    }
}
