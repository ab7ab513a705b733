//! The worlds' names, and what is shown when one has been won.

use flagrush_shared::level::{Area, Theme};

use crate::draw::pictures::{self, Icon};
use crate::screens::game::panels::themed_thumbnail;
use crate::ui::{self, El, el};

/// The name of each world, and what is told when it has been won.
const WORLDS: [(&str, &str); 3] = [
    (
        "Flagpole Country",
        "Every flag in the country flies your colours. But something is rustling in the orchard…",
    ),
    (
        "Critter Hollow",
        "The hollow is quiet again. Far off, under the moon, a tower lights its one window…",
    ),
    (
        "Castle Nightfall",
        "The master of the tower has fallen. You raise the last flag, and for the first time in a hundred years the sun comes up over the castle.",
    ),
];

pub fn world_name(world: u8) -> &'static str {
    WORLDS
        .get(usize::from(world) - 1)
        .map_or("Campaign", |world| world.0)
}

/// `area` is where the world ended, and `is_last` whether the whole game has.
pub fn epilogue(world: u8, area: &Area, look: u8, is_last: bool) -> El {
    let hero = ui::picture(pictures::portrait(look), "hero");
    // The last world's sunrise borrows the dusk theme, the only one with a low sun.
    let theme = if is_last { Theme::Dusk } else { area.theme };
    let scene = el("div", "epilogue-scene")
        .class_if(is_last, "dawn")
        .child(themed_thumbnail(area, theme))
        .children(vec![ui::icon(Icon::Flag), hero, ui::icon(Icon::Trophy)]);
    let story = WORLDS.get(usize::from(world) - 1);
    el("div", "epilogue")
        .child(scene)
        .maybe(story.map(|world| ui::text(world.1)))
        .maybe(is_last.then(|| ui::heading("The end. Thanks for playing!")))
}
