//! The fingers and mouse buttons that are down on the level.

use super::grid::TilePos;
use super::viewport::CssPoint;

struct Pointer {
    id: i32,
    at: CssPoint,
    /// The tile that it went down on, until it leaves that tile.
    pressed_tile: Option<TilePos>,
}

/// What a pointer's move amounts to.
pub enum Gesture {
    Hover,
    Drag { from: CssPoint },
    Pinch { from: CssPoint, other: CssPoint },
}

#[derive(Default)]
pub struct Pointers(Vec<Pointer>);

impl Pointers {
    /// A first finger down means that no other is, whatever releases were missed.
    pub fn press(&mut self, id: i32, at: CssPoint, tile: TilePos, is_first: bool) {
        self.0.retain(|_| !is_first);
        self.0.push(Pointer {
            id,
            at,
            pressed_tile: Some(tile),
        });
    }

    pub fn move_to(&mut self, id: i32, to: CssPoint, tile: TilePos) -> Gesture {
        let other = self
            .0
            .iter()
            .find(|other| other.id != id)
            .map(|other| other.at);
        let Some(pointer) = self.0.iter_mut().find(|pointer| pointer.id == id) else {
            return Gesture::Hover;
        };
        pointer.pressed_tile.take_if(|pressed| *pressed != tile);
        let from = std::mem::replace(&mut pointer.at, to);
        other.map_or(Gesture::Drag { from }, |other| Gesture::Pinch {
            from,
            other,
        })
    }

    pub fn release(&mut self, id: i32) {
        self.0.retain(|pointer| pointer.id != id);
    }

    /// Where the first pointer is, once it has left the tile that it went down on.
    pub fn dragged_to(&self) -> Option<CssPoint> {
        let first = self.0.first()?;
        first.pressed_tile.is_none().then_some(first.at)
    }
}
