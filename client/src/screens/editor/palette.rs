//! The palette of pieces and themes.

use std::rc::Rc;

use flagrush_shared::level::{Theme, Tile};

use super::Studio;
use super::actions::Action;
use crate::draw::pictures;
use crate::editor::{Brush, Shelf};
use crate::ui::{self, El, el};

fn section(title: &str, buttons: Vec<El>) -> El {
    el("section", "")
        .child(el("h3", "").text(title))
        .child(el("div", "").children(buttons))
}

impl Studio {
    /// The pieces are drawn as they look in `theme`.
    pub(super) fn palette(self: &Rc<Self>, theme: Theme) -> El {
        let mut palette = el("div", "slot");
        for shelf in Shelf::ALL {
            // Loose parts are seldom needed, so they are what a narrow window scrolls to.
            if shelf == Shelf::LooseParts {
                palette = palette.child(section(
                    "Themes",
                    Theme::ALL.map(|theme| self.swatch(theme)).into(),
                ));
            }
            let buttons = shelf.brushes().map(|brush| self.piece(brush, theme));
            palette = palette.child(section(shelf.title(), buttons.collect()));
        }
        palette
    }

    fn piece(self: &Rc<Self>, brush: Brush, theme: Theme) -> El {
        let button = self.kept_button(brush.name(), Action::Brush(brush));
        match brush {
            Brush::Pipe(mouth) => quartered(
                button,
                [mouth, Tile::MouthRight, Tile::PipeLeft, Tile::PipeRight],
                theme,
            ),
            _ => button.child(ui::picture(pictures::tile(brush.tile(), theme), "")),
        }
    }

    fn swatch(self: &Rc<Self>, theme: Theme) -> El {
        let button = self.kept_button(&format!("Theme: {}", theme.name()), Action::Theme(theme));
        quartered(
            button,
            [Tile::Brick, Tile::MouthLeft, Tile::Ground, Tile::Ground],
            theme,
        )
    }
}

fn quartered(button: El, tiles: [Tile; 4], theme: Theme) -> El {
    button.class("quartered").children(
        tiles
            .map(|tile| ui::picture(pictures::tile(tile, theme), ""))
            .into(),
    )
}
