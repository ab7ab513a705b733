//! How friends get in: a link and its QR code, or why neither would work for them.

use flagrush_shared::protocol::RoomCode;

use crate::platform::http::escape;
use crate::services::Api;
use crate::ui::{self, El, el};
use crate::widgets;

pub fn invite(api: &'static Api, code: RoomCode) -> El {
    let link = move || api.shareable(&format!("room/{}", code.as_str()));
    api.changes.view(link, |link| {
        let invite = el("div", "invite").child(ui::copy_field("Invite link", link));
        if let Some(warning) = widgets::local_link_warning(link) {
            return invite.child(warning);
        }
        let share = ui::share_button("Send the invite", "Race me in Flagrush", link);
        let note = || ui::note("Friends can also scan the picture, or type the room's code.");
        let below = share.map_or_else(note, |share| share.class("small teal"));
        invite.child(qr_code(link)).child(below)
    })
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
