//! What tiles do when the racer bumps, treads on or touches them.

use super::{Actor, Cause, EventKind, Kind, Power, Rect, SpareLife, Tick, feel::*};
use crate::level::{Cell, PX, TILE, Tile, column_at, row_at};

impl Tick<'_> {
    pub(super) fn bump(&mut self, cell: Cell) {
        let corner = (cell.x(), cell.y());
        self.emit(EventKind::Bumped(cell), corner);
        match self.terrain().tile(cell.column, cell.row) {
            Tile::GrowBlock => self.raise(Kind::Growth, cell),
            Tile::EmberBlock => self.raise(Kind::Ember, cell),
            Tile::CometBlock => self.raise(Kind::Comet, cell),
            Tile::LifeBlock if self.sim.spare_life == SpareLife::OnOffer => {
                self.raise(Kind::Life, cell);
            }
            Tile::CoinBlock | Tile::LifeBlock => self.pay_coin(EventKind::CoinPaid, corner),
            Tile::Brick if self.sim.racer.power >= Power::Big => {
                self.sim.points += BRICK_POINTS;
                self.emit(EventKind::BrickSmashed, corner);
            }
            _ => return,
        }
        self.sim.changes.insert(cell);
    }

    fn raise(&mut self, item: Kind, block: Cell) {
        self.spawn(Actor::rising(item, block, self.sim.racer.facing));
        self.emit(EventKind::ItemRose(item), (block.x(), block.y()));
    }

    pub(super) fn pay_coin(&mut self, event: EventKind, corner: (i64, i64)) {
        self.sim.coins += 1;
        self.sim.points += COIN_POINTS;
        self.emit(event, corner);
    }

    /// Springs, crumbling ledges and speed tiles under either foot.
    pub(super) fn step_on_tiles(&mut self) {
        let (x, y) = self.sim.racer.body.corner();
        let (mut is_on_pad, mut is_in_mud) = (false, false);
        for foot in self.footprint().feet() {
            let cell = self.terrain().cell_at(x + foot, y + TILE);
            let corner = (cell.x(), cell.y());
            match self.terrain().tile(cell.column, cell.row) {
                Tile::Spring if self.sim.racer.body.grounded => {
                    let body = &mut self.sim.racer.body;
                    (body.vy, body.grounded) = (-SPRING_SPEED, false);
                    self.emit(EventKind::Sprang, corner);
                }
                Tile::Boost => is_on_pad = true,
                Tile::Mud => is_in_mud = true,
                Tile::Launcher if self.sim.racer.body.grounded => self.launch(cell),
                Tile::Ledge if self.sim.actors.iter().all(|actor| actor.home != cell) => {
                    self.spawn(Actor::new(Kind::Ledge, cell));
                    self.emit(EventKind::LedgeCracked, corner);
                }
                _ => {}
            }
        }
        if is_on_pad {
            self.boost();
        } else if is_in_mud {
            self.mire();
        }
    }

    /// Loose coins, rings, spikes and lava.
    pub(super) fn touch_tiles(&mut self) {
        let hurt_box = self.sim.racer.hurt_box();
        self.for_tiles_in(self.sim.racer.reach_box(), |tick, cell, tile| {
            let corner = (cell.x(), cell.y());
            match tile {
                Tile::Coin => {
                    tick.sim.changes.insert(cell);
                    tick.pay_coin(EventKind::CoinTaken, corner);
                }
                Tile::Ring => tick.touch_ring(cell),
                Tile::Spikes if hurt_box.overlaps(&Rect::standing(corner, 22, 12)) => {
                    // Thrown back the way that the racer came, and so off the spikes.
                    let ahead = tick.sim.racer.body.x + tick.sim.racer.facing.sign() * PX;
                    tick.hurt_racer(ahead);
                }
                Tile::Lava if hurt_box.overlaps(&Rect::standing(corner, 32, 20)) => {
                    tick.die(Cause::Lava);
                }
                _ => {}
            }
        });
    }

    /// Visits each tile that `rect` overlaps, other than sky.
    #[inline]
    pub(super) fn for_tiles_in(&mut self, rect: Rect, visit: impl Fn(&mut Self, Cell, Tile)) {
        for column in column_at(rect.left)..column_at(rect.right - 1) + 1 {
            for row in row_at(rect.top)..row_at(rect.bottom - 1) + 1 {
                if self.environment.area.tile(column, row) != Tile::Sky {
                    let tile = self.terrain().tile(column, row);
                    visit(self, self.environment.area.cell(column, row), tile);
                }
            }
        }
    }
}
