//! What each theme looks like. The values come from `static/art/settings`.

use super::palette::{Palette, Ramp, colour};
use super::sprite::*;
use flagrush_shared::level::Theme;

include!(concat!(env!("OUT_DIR"), "/themes.rs"));

/// Colours are palette characters.
pub struct ThemeArt {
    /// From the zenith to the horizon.
    pub sky: &'static [u8],
    pub light: u8,
    pub light_percent: u8,
    /// What pits fade to.
    pub deep: u8,
    /// Whether the ground is masonry under flagstones, or soil under turf.
    pub paved: bool,
    pub soil: Ramp,
    pub cover: Ramp,
    pub brick: Ramp,
    pub stone: Ramp,
    pub pipe: Ramp,
    pub props: &'static [Sprite],
    /// Which pair of frames of the `mote` sprite drifts through the air.
    pub mote: u8,
    /// From far to near.
    pub layers: &'static [Layer],
}

impl ThemeArt {
    pub fn of(theme: Theme) -> &'static Self {
        match theme {
            Theme::Overworld => &OVERWORLD,
            Theme::Valley => &VALLEY,
            Theme::Sky => &SKY,
            Theme::Fortress => &FORTRESS,
            Theme::Dusk => &DUSK,
            Theme::Orchard => &ORCHARD,
            Theme::Underground => &UNDERGROUND,
            Theme::Castle => &CASTLE,
            Theme::Graveyard => &GRAVEYARD,
            Theme::Halls => &HALLS,
            Theme::Tower => &TOWER,
        }
    }

    /// The palette under this theme's light, with its own ground cover.
    pub fn palette(&self) -> Palette {
        let light = colour(self.light);
        let lit =
            Palette::changed(&|colour| colour.mix(colour.lit_by(light), self.light_percent.into()));
        lit.swapped(b"lmno", &self.cover)
    }
}

/// One parallax layer of the backdrop.
pub struct Layer {
    /// How fast it passes, beside the track's 100.
    pub speed_percent: u8,
    pub haze_percent: u8,
    /// Whether the wind sways it.
    pub drifting: bool,
    /// Whether it repeats upward, on a screen that shows far more sky than the level has.
    pub tall: bool,
    pub strokes: &'static [LayerStroke],
}

/// Paints `count` things across a layer, within `spread` of the row `y`. docs/art.md has the exceptions.
pub struct LayerStroke {
    pub shape: Shape,
    pub ramp: Ramp,
    pub count: u8,
    pub y: u8,
    pub spread: u8,
    pub size: i16,
}

#[derive(Clone, Copy)]
pub enum Shape {
    Disc,
    Stars,
    Clouds,
    Billows,
    Mist,
    Water,
    Beams,
    Hills,
    Peaks,
    Hanging,
    Cliffs,
    Islands,
    Bank,
    Trees,
    Pines,
    Wall,
    Ramparts,
    Towers,
    Arches,
    Panes,
    Windows,
    Pillars,
    Sconces,
    Stamp(Sprite),
}
