//! How friends get in: a link and its QR code, or why neither would work for them.

use super::RoomScreen;
use crate::platform::http::escape;
use crate::ui::{self, El, el};

/// Whether a link opens only on the machine that the server runs on.
fn is_local(link: &str) -> bool {
    let authority = link.split('/').nth(2).unwrap_or_default();
    let host = authority.split(':').next().unwrap_or_default();
    host == "localhost"
        || host.ends_with(".localhost")
        || host.starts_with("127.")
        || host == "0.0.0.0"
        || authority.starts_with("[::1]")
}

impl RoomScreen {
    pub(super) fn invite(&self) -> Option<El> {
        let has_address = |screen: &Self, _: &_| screen.app.server_info().is_some().into();
        self.code.map(|_| {
            self.part(has_address, |screen, _| {
                let link = screen
                    .app
                    .shareable(&format!("room/{}", screen.code?.as_str()));
                let field = ui::copy_field("Invite link", &link);
                let aside = local_warning(&link).unwrap_or_else(|| qr_code(&link));
                let code = ui::note("Friends can also scan the picture, or type the room's code.");
                Some(el("div", "invite").children(vec![
                    field,
                    aside,
                    code.flag("hidden", is_local(&link)),
                ]))
            })
        })
    }
}

/// How to get a link that friends can open, if this one is not.
pub fn local_warning(link: &str) -> Option<El> {
    let command = |text| el("code", "selectable").text(text);
    let warning = el("p", "note local-warning")
        .text("This link opens only on this computer. For friends on your Wi-Fi, restart with ")
        .child(command("flagrush serve --lan"))
        .text("; for friends elsewhere, use a tunnel and ")
        .child(command("--public-url"))
        .text(".");
    is_local(link).then_some(warning)
}

fn qr_code(link: &str) -> El {
    let source = format!("api/qr?text={}", escape(link));
    let image = move || {
        el("img", "qr")
            .attr("src", &source)
            .attr("alt", "The invite link as a QR code")
    };
    let small = image();
    let enlarge = ui::button("", move || ui::dialog("Scan to join", vec![image()]));
    enlarge
        .class("scan")
        .label("Enlarge the QR code")
        .child(small)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn links_to_this_machine_are_recognised() {
        for local in [
            "http://localhost:8080/#room/B",
            "http://127.0.0.1/",
            "http://[::1]:80/",
            "http://a.localhost/",
        ] {
            assert!(is_local(local), "{local}");
        }
        for reachable in [
            "http://192.168.1.7:8080/",
            "https://localhost.example/",
            "http://[2001:db8::1]/",
        ] {
            assert!(!is_local(reachable), "{reachable}");
        }
    }
}
