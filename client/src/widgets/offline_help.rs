//! How to keep the game on this device.

use crate::platform::{device, property, window};
use crate::services::{Api, Installer, ServerStatus};
use crate::ui::{self, El, el};

pub fn offline_help(api: &'static Api, installer: &'static Installer) -> El {
    let has_worker = property(&window().navigator(), "serviceWorker").is_object();
    let is_file = device::root().get_attribute("data-exported").as_deref() == Some("file");
    let state = if is_file {
        "This file is the whole solo game. Keep it anywhere."
    } else if has_worker {
        "After one visit the game loads and plays without the server."
    } else if device::is_ios() {
        "On an iPhone or iPad, the game plays offline only from an https address."
    } else {
        "At this address the browser cannot keep the game. Download it as one file instead."
    };
    let install = installer.changes.view(
        || installer.can_install(),
        move |can_install| {
            el("div", "slot")
                .maybe(can_install.then(|| ui::button("Install as an app", || installer.install())))
        },
    );
    // iOS shows a downloaded page without running its scripts.
    let download =
        (!is_file && !device::is_ios()).then(|| api.changes.view(|| api.status(), download_link));
    ui::stack(vec![ui::heading("Offline"), ui::note(state)])
        .maybe(device::is_ios_browser_tab().then(|| ios_install_help(api)))
        .child(install)
        .maybe(download)
}

fn download_link(status: &ServerStatus) -> El {
    if *status == ServerStatus::Offline {
        return ui::note("The download will be back when the server is.");
    }
    el("a", "button")
        .attr("href", "flagrush.html")
        .flag("download", true)
        .text("Download for offline play")
}

/// An app on the Home Screen gets storage of its own.
fn ios_install_help(api: &Api) -> El {
    let help = el("div", "slot").child(ui::text(
        "To install it, tap Share and then Add to Home Screen. The app starts empty: it cannot see what Safari has stored.",
    ));
    if api.is_exported() {
        return help;
    }
    let moving = "Enter your recovery code in the app to bring your name and posted runs. Saved campaigns, drafts and unposted runs stay in Safari.";
    help.child(ui::note(moving))
        .child(ui::link("Show my recovery code", "profile/code"))
}
