//! Everything that can be done to a workspace, by any input device.

use flagrush_shared::level::Cell;

use super::brush::Brush;
use super::document::Change;
use super::stroke::Tool;
use super::viewport::CssPoint;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PointerButton {
    /// Uses the tool.
    Main,
    Erase,
    Pan,
    /// Takes the tile under the pointer as the brush.
    Pick,
    /// A further finger, which turns the stroke into a pinch.
    SecondFinger,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Operation {
    Tool(Tool),
    Brush(Brush),
    /// Moves this far along the palette.
    NextBrush(i32),
    /// Takes the tile under the cursor as the brush.
    Pick,
    Change(Change),
    Undo,
    Redo,
    ShowArea(u8),
    GoTo(Cell),
    ZoomIn,
    ZoomOut,
    /// Centres the view this share of the way along the area, from 0 to 1.
    ScrollTo(f64),
    /// By so many columns and rows, as far as the area goes.
    MoveCursor(i32, i32),
    /// Presses the tool down at the cursor.
    BeginStroke {
        erasing: bool,
    },
    EndStroke,
    PointerDown {
        id: i32,
        at: CssPoint,
        button: PointerButton,
    },
    PointerMove {
        id: i32,
        to: CssPoint,
    },
    PointerUp {
        id: i32,
    },
    Wheel {
        at: CssPoint,
        by: CssPoint,
        zooms: bool,
    },
    /// Comes once a frame, with the canvas's size.
    Frame {
        size: CssPoint,
    },
}
