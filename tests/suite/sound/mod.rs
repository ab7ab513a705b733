//! Music and effects, rendered offline from the real page.

use std::collections::BTreeMap;

use flagrush_shared::keys::Tape;
use flagrush_shared::level::{Catalog, Theme};
use flagrush_tests::browser::{Browser, Key};
use flagrush_tests::server::Server;
use serde::Deserialize;
use serde_json::json;

/// The ticks in one of the recorder's steps.
const STEP_TICKS: u32 = 12;

#[derive(Debug, Deserialize)]
struct Take {
    peak: f64,
    rms: f64,
    notes: u32,
}

struct Recorder(Browser);

impl Recorder {
    async fn start(server: &Server, music_percent: u8) -> Recorder {
        let browser = Browser::start().await;
        let settings = json!({ "version": 1, "data": { "music_percent": music_percent, "effects_percent": 100 } });
        browser
            .before_each_load(&format!("localStorage['flagrush.settings'] = '{settings}'"))
            .await;
        browser.before_each_load(include_str!("recorder.js")).await;
        browser.goto(&server.url("")).await;
        browser.press(Key::Shift).await;
        browser.hold_clock().await;
        Recorder(browser)
    }

    async fn open(&self, server: &Server, address: &str, screen: &str) {
        self.0.goto(&server.url(&format!("#{address}"))).await;
        self.0.wait_for_screen(screen).await;
        self.0.frames(2, 60).await;
        self.record("change", 0.4).await;
    }

    async fn record(&self, name: &str, seconds: f64) {
        self.0
            .eval(&format!("recorder.record('{name}', {seconds})"))
            .await;
    }

    /// Plays a built-in level's route for at most this many ticks, recording as it goes.
    async fn race(&self, server: &Server, id: &str, ticks: u32) {
        self.open(server, &format!("trial/{id}"), "trial").await;
        let route = Catalog::built_in()
            .get(id)
            .and_then(|entry| entry.route.clone())
            .unwrap();
        let mut played = Tape::default();
        for keys in route.iter().take(ticks as usize) {
            played.push(keys);
            if played.ticks().is_multiple_of(STEP_TICKS) {
                self.0.play_ticks(&played).await;
                self.record(id, 0.2).await;
            }
        }
    }

    async fn finish(self) -> BTreeMap<String, Take> {
        let takes: BTreeMap<String, Take> =
            serde_json::from_value(self.0.eval("recorder.finish()").await).unwrap();
        for (name, take) in &takes {
            println!("{name}: {take:?}");
            assert!(take.peak < 0.95, "{name} clips: {take:?}");
        }
        takes
    }
}

fn level(header: &str, things: &str) -> String {
    let row = |glyph: &str| format!("{}\n", glyph.repeat(30));
    format!(
        "{header}\n{}{things:.<28}|.\n{}",
        row(".").repeat(12),
        row("#").repeat(2)
    )
}

#[tokio::test]
async fn every_setting_has_music_that_hurries_mutes_and_never_clips() {
    let mut server = Server::builder()
        .level("late", level("time: 40", ".S"))
        .level("boss", level("style: hunter", ".S........B"));
    for theme in Theme::ALL.map(Theme::name) {
        server = server.level(theme, level(&format!("theme: {theme}"), ".S"));
    }
    let server = server.start();
    let recorder = Recorder::start(&server, 100).await;
    recorder.record("title", 3.0).await;
    recorder.open(&server, "editor", "editor").await;
    recorder.record("lobby", 3.0).await;
    for theme in Theme::ALL.map(Theme::name) {
        recorder
            .open(&server, &format!("trial/{theme}"), "trial")
            .await;
        recorder
            .record(theme, if theme == "overworld" { 10.0 } else { 3.0 })
            .await;
    }
    recorder.open(&server, "trial/late", "trial").await;
    recorder.record("late", 10.0).await;
    recorder.open(&server, "trial/boss", "trial").await;
    recorder.0.play_ticks(&Tape::parse("5 R").unwrap()).await;
    recorder.record("boss", 3.0).await;
    let busiest = Catalog::built_in().entries().last().unwrap().id.clone();
    recorder.race(&server, &busiest, 360).await;
    recorder.0.press('m').await;
    recorder.record("fading", 0.4).await;
    recorder.record("muted", 1.0).await;

    let takes = recorder.finish().await;
    for name in Theme::ALL
        .map(Theme::name)
        .into_iter()
        .chain(["title", "lobby", "boss"])
    {
        assert!(
            (0.05..0.25).contains(&takes[name].rms),
            "{name} is too quiet or too loud"
        );
    }
    assert!(
        takes["late"].notes * 10 > takes["overworld"].notes * 11,
        "the same piece is no faster on a low clock"
    );
    assert!(takes["muted"].peak < 0.001);
}

#[tokio::test]
async fn effects_sound_with_the_music_turned_down() {
    let server = Server::start();
    let recorder = Recorder::start(&server, 0).await;
    recorder.record("title", 1.0).await;
    recorder.race(&server, "1-1", 240).await;
    let takes = recorder.finish().await;
    assert!(takes["title"].peak < 0.001);
    assert!(takes["1-1"].peak > 0.1);
}

#[tokio::test]
async fn the_next_key_or_tap_resumes_a_suspended_context() {
    let (server, browser) = (Server::start(), Browser::start().await);
    let spy = "window.AudioContext = class extends AudioContext { constructor() { super(); window.speakers = this; } }";
    browser.before_each_load(spy).await;
    browser.goto(&server.url("")).await;
    browser.click_at(2.0, 2.0).await;
    for by_key in [true, false] {
        browser
            .wait_for("window.speakers?.state === 'running'")
            .await;
        assert_eq!(
            browser
                .eval("speakers.suspend().then(() => speakers.state)")
                .await,
            "suspended"
        );
        if by_key {
            browser.press('q').await;
        } else {
            browser.click_at(2.0, 2.0).await;
        }
    }
    browser.wait_for("speakers.state === 'running'").await;
}
