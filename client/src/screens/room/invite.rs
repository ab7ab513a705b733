//! How friends get in: a link and its QR code, or why neither would work for them.

use super::services::{RoomServices, address_of};
use crate::platform::http::escape;
use crate::ui::{self, El, el};
use crate::widgets;

/// Only the host is told how to fix a link that is no use to friends. None in the page's own room.
pub fn invite(services: &RoomServices, is_host: bool) -> Option<El> {
    let (api, code) = (services.api, services.code?);
    let link = move || api.shareable(&address_of(code));
    Some(api.changes.view(link, move |link| {
        let invite = el("div", "invite");
        let field = ui::copy_field("Invite link", link);
        if let Some(warning) = widgets::local_link_warning(link) {
            return invite.child(field).maybe(is_host.then_some(warning));
        }
        let share = ui::share_button("Send the invite", "Race me in Flagrush", link);
        let note = || ui::note("Friends can scan the picture, or type the room's code.");
        let below = share.map_or_else(note, |share| share.class("small teal"));
        invite.child(qr_code(link)).child(field).child(below)
    }))
}

fn qr_code(link: &str) -> El {
    let source = format!("api/qr?text={}", escape(link));
    let image = move || {
        el("img", "qr")
            .attr("src", &source)
            .attr("alt", "The invite link as a QR code")
    };
    let small = image();
    ui::button("", move || ui::dialog("Scan to join", vec![image()]))
        .class("scan")
        .label("Enlarge the QR code")
        .child(small)
}
