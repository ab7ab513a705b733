//! The buttons that choose the player's look.

use crate::draw::{LOOKS, Look, pictures};
use crate::services::Profile;
use crate::ui::{self, El, el};

pub fn look_picker(profile: &'static Profile) -> El {
    let draw = move |&chosen: &u8| {
        let button = |(look, style): (u8, &Look)| {
            ui::button("", move || profile.set_look(look))
                .label(style.name)
                .attr(
                    "aria-pressed",
                    if look == chosen { "true" } else { "false" },
                )
                .child(ui::picture(pictures::portrait(look), "icon"))
        };
        el("div", "room-looks")
            .attr("role", "group")
            .label("Look")
            .children((0..).zip(&LOOKS).map(button).collect())
    };
    profile.changes.view(|| profile.look(), draw)
}
