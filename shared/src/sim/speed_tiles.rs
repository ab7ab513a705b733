//! Boost pads, air rings, launchers and mud.

use super::{EventKind, Racer, Rect, Tick, feel::*};
use crate::level::Cell;

impl Tick<'_> {
    /// The kick brings the racer to the new top speed at once, which friction would take a while to.
    pub(super) fn boost(&mut self) {
        let racer = &mut self.sim.racer;
        let (kicks, is_fresh) = (racer.boost_ticks == 0, racer.boost_ticks + 1 < BOOST_TICKS);
        (racer.boost_ticks, racer.mud_ticks) = (BOOST_TICKS, 0);
        if kicks {
            // Capped, or pads and mud in turn would multiply the speed without end.
            let top = 9 * self.sim.acceleration(self.environment.propulsion);
            let vx = &mut self.sim.racer.body.vx;
            let cap = top.max(vx.abs());
            *vx = (*vx * BOOST_PERCENT / 100).clamp(-cap, cap);
        }
        if is_fresh {
            self.emit_at_racer(EventKind::Boosted);
        }
    }

    pub(super) fn mire(&mut self) {
        let racer = &mut self.sim.racer;
        let is_fresh = racer.mud_ticks + 1 < MUD_TICKS;
        (racer.boost_ticks, racer.mud_ticks) = (0, MUD_TICKS);
        if is_fresh {
            self.emit_at_racer(EventKind::Mired);
        }
    }

    pub(super) fn launch(&mut self, launcher: Cell) {
        let body = &mut self.sim.racer.body;
        (body.vx, body.vy, body.grounded) = (LAUNCH_SPEED.0, -LAUNCH_SPEED.1, false);
        self.emit(EventKind::Launched, (launcher.x(), launcher.y()));
    }

    /// Only entering counts, or a jump made inside the ring would earn another.
    pub(super) fn touch_ring(&mut self, ring: Cell) {
        let corner = (ring.x(), ring.y());
        let reach_before = Racer::at(self.before.corner()).reach_box();
        let was_inside =
            !self.before.grounded && reach_before.overlaps(&Rect::standing(corner, 32, 32));
        let racer = &mut self.sim.racer;
        if !(was_inside || racer.body.grounded || racer.has_air_jump) {
            racer.has_air_jump = true;
            self.emit(EventKind::RingEntered, corner);
        }
    }
}
