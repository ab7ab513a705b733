//! The two buttons that only the later worlds need, on the touch pad and on a gamepad.

use flagrush_shared::course::Course;
use flagrush_shared::keys::{Keys, Tape};
use flagrush_shared::level::Catalog;
use flagrush_shared::run::Run;
use flagrush_shared::sim::{Activity, Racer};
use flagrush_tests::browser::{Browser, Device};

use super::helpers::{plug_in_gamepad, until, visit, wait_for_phase};

struct Button {
    level: &'static str,
    keys: Keys,
    on_pad: &'static str,
    on_gamepad: usize,
    has_worked: fn(&Racer) -> bool,
}

const BUTTONS: [Button; 2] = [
    Button {
        level: "3-1",
        keys: Keys::ATTACK,
        on_pad: "[data-key=attack]",
        on_gamepad: 2,
        has_worked: |racer| racer.swing().is_some(),
    },
    Button {
        level: "2-1",
        keys: Keys::DOWN,
        on_pad: "[data-key=down]",
        on_gamepad: 13,
        has_worked: |racer| matches!(racer.activity, Activity::Entering { .. }),
    },
];

/// Plays the level's route up to its first use of the button, and gives the run as it should be
/// one tick after pressing it.
async fn approach(browser: &Browser, button: &Button) -> Run {
    let catalog = Catalog::built_in();
    let entry = catalog.get(button.level).unwrap();
    let course = Course::Level(entry.level.clone());
    let route: &Tape = entry.route.as_ref().unwrap();
    let mut tape = until(&course, route, |run| (button.has_worked)(run.racer()));
    tape.truncate(tape.ticks() - 1);

    let address = format!("location.hash = 'trial/{}'", button.level);
    browser.resume_clock().await;
    browser.run(&address).await;
    wait_for_phase(browser, "ready").await;
    browser.play_ticks(&tape).await;
    tape.hold(button.keys, 1);
    let run = Run::replay(course, &tape);
    assert!((button.has_worked)(run.racer()));
    run
}

#[tokio::test]
async fn the_pad_and_a_gamepad_whip_and_enter_pipes() {
    let (browser, _server) = visit(Device::PHONE, "").await;
    for button in &BUTTONS {
        let expected = approach(&browser, button).await;
        // The route's keys hid the pad, and a touch brings it back.
        browser.click_at(100.0, 200.0).await;
        browser.touch(&[browser.locate(button.on_pad).await]).await;
        assert_eq!(browser.frames(1, 60).await.checksum, expected.checksum());
        browser.touch(&[]).await;
    }

    plug_in_gamepad(&browser).await;
    for button in &BUTTONS {
        let expected = approach(&browser, button).await;
        let pressed = format!("gamepad.buttons[{}].pressed", button.on_gamepad);
        browser.run(&format!("{pressed} = true")).await;
        assert_eq!(browser.frames(1, 60).await.checksum, expected.checksum());
        browser.run(&format!("{pressed} = false")).await;
    }
}
