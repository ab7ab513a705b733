//! Checks the layout of one screen after another, at several sizes.
//!
//! With `FLAGRUSH_SCREENSHOTS` set to a folder, a picture of each is saved there.

use flagrush_tests::browser::{Browser, Device};
use flagrush_tests::server::Server;

const DEVICES: [Device; 3] = [
    Device::SMALLEST_PHONE_SIDEWAYS,
    Device {
        width: 740,
        ..Device::SMALLEST_PHONE_SIDEWAYS
    },
    Device::SMALLEST_PHONE,
];

/// Goes from screen to screen, and collects what is wrong with each on every device.
pub struct Tour {
    pub browser: Browser,
    pub server: Server,
    pub devices: Vec<Device>,
    faults: Vec<String>,
}

impl Tour {
    pub async fn start() -> Self {
        let browser = Browser::on(Device::SMALLEST_PHONE).await;
        let server = Server::start();
        browser.goto(&server.url("")).await;
        Self {
            browser,
            server,
            devices: DEVICES.into(),
            faults: Vec::new(),
        }
    }

    pub async fn go(&self, address: &str, text: &str) {
        self.browser.goto(&self.server.url(address)).await;
        self.browser.wait_for_text(text).await;
    }

    /// `in_view` are CSS selectors of what must show without scrolling.
    pub async fn check(&mut self, name: &str, in_view: &[&str]) {
        self.browser.hold_clock().await;
        for device in self.devices.clone() {
            self.browser.emulate(device).await;
            // Keys played from a tape have hidden the touch pad.
            let input = if device.touch { "touch" } else { "keyboard" };
            self.browser
                .run(&format!(
                    "document.documentElement.dataset.device = '{input}'"
                ))
                .await;
            // The canvas learns its new size after the browser's next layout.
            let resized =
                "new Promise(done => new ResizeObserver(() => done()).observe(document.body))";
            self.browser.eval(resized).await;
            self.browser.frames(1, 60).await;
            let mut faults = self.browser.layout_faults().await;
            for selector in in_view {
                if !self.browser.is_in_full_view(selector).await {
                    faults.push(format!("{selector} is not in full view"));
                }
            }
            let is_pad_clear = "(pad => !pad?.checkVisibility() || document.querySelector('.stage').getBoundingClientRect().bottom <= pad.getBoundingClientRect().top)(document.querySelector('.pad, .title-menu'))";
            if self.browser.eval(is_pad_clear).await != true {
                faults.push("the pad or the title's menu covers the level".into());
            }
            let height = "document.querySelector('.podium') ? 1 : document.querySelector('.stage').clientHeight / innerHeight";
            if self.browser.eval(height).await.as_f64() < Some(0.5) {
                faults.push("the level has under half of the window".into());
            }
            let label = format!("{name}-{}x{}", device.width, device.height);
            let faults = faults.iter().map(|fault| format!("{label}: {fault}"));
            self.faults.extend(faults);
            if let Ok(folder) = std::env::var("FLAGRUSH_SCREENSHOTS") {
                let path = format!("{folder}/{label}.png");
                self.browser.save_screenshot(path).await;
            }
        }
        self.browser.resume_clock().await;
    }

    pub fn finish(self) {
        assert!(self.faults.is_empty(), "{}", self.faults.join("\n"));
    }
}
