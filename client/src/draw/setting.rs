//! What each theme looks like. The values come from `static/art/settings`.

use super::art::{self, Sprite};
use super::backdrop::Layer;
use super::paint::{Ink, Ramp};
use flagrush_shared::level::Theme;

/// Colours are palette characters.
pub struct Setting {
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

impl Setting {
    /// The palette under this setting's light, with its own ground cover.
    pub fn ink(&self) -> Ink {
        let light = art::colour(self.light);
        let lit =
            Ink::changed(&|colour| colour.mix(colour.lit_by(light), self.light_percent.into()));
        lit.swapped(b"lmno", &self.cover)
    }
}

pub fn of(theme: Theme) -> &'static Setting {
    match theme {
        Theme::Overworld => &art::OVERWORLD,
        Theme::Valley => &art::VALLEY,
        Theme::Sky => &art::SKY,
        Theme::Fortress => &art::FORTRESS,
        Theme::Dusk => &art::DUSK,
        Theme::Orchard => &art::ORCHARD,
        Theme::Underground => &art::UNDERGROUND,
        Theme::Castle => &art::CASTLE,
        Theme::Graveyard => &art::GRAVEYARD,
        Theme::Halls => &art::HALLS,
        Theme::Tower => &art::TOWER,
    }
}
