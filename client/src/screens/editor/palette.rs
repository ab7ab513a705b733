//! The palette of pieces and themes.

use flagrush_shared::level::{Theme, Tile};

use super::action::EditorAction;
use super::state_buttons::StateButtons;
use crate::draw::pictures;
use crate::editor::{Brush, Change, Operation, PaletteSection};
use crate::ui::{self, El, el};

/// The pieces are drawn as they look in `theme`.
pub fn palette(buttons: &StateButtons, theme: Theme) -> El {
    let mut palette = el("div", "slot");
    for section in PaletteSection::ALL {
        // Loose parts are seldom needed, so they are what a narrow window scrolls to.
        if section == PaletteSection::LooseParts {
            let swatches = Theme::ALL.map(|theme| swatch(buttons, theme));
            palette = palette.child(titled("Themes", swatches.into()));
        }
        let pieces = section.brushes().map(|brush| piece(buttons, brush, theme));
        palette = palette.child(titled(section.title(), pieces.collect()));
    }
    palette
}

fn titled(title: &str, buttons: Vec<El>) -> El {
    el("section", "")
        .child(el("h3", "").text(title))
        .child(el("div", "").children(buttons))
}

fn piece(buttons: &StateButtons, brush: Brush, theme: Theme) -> El {
    let button = buttons.button(brush.name(), EditorAction::Press(Operation::Brush(brush)));
    match brush {
        Brush::Pipe(mouth) => {
            let tiles = [mouth, Tile::MouthRight, Tile::PipeLeft, Tile::PipeRight];
            quartered(button, tiles, theme)
        }
        _ => button.child(ui::picture(pictures::tile(brush.tile(), theme), "")),
    }
}

fn swatch(buttons: &StateButtons, theme: Theme) -> El {
    let action = EditorAction::Press(Operation::Change(Change::Theme(theme)));
    let button = buttons.button(&format!("Theme: {}", theme.name()), action);
    let tiles = [Tile::Brick, Tile::MouthLeft, Tile::Ground, Tile::Ground];
    quartered(button, tiles, theme)
}

fn quartered(button: El, tiles: [Tile; 4], theme: Theme) -> El {
    let pictures = tiles.map(|tile| ui::picture(pictures::tile(tile, theme), ""));
    button.class("quartered").children(pictures.into())
}
