use flagrush_shared::course::Course;
use flagrush_shared::keys::Tape;
use flagrush_shared::level::Catalog;
use flagrush_shared::run::Run;
use flagrush_shared::search;
use flagrush_tests::browser::{Browser, Device};

use super::helpers::{FIXED_DAY, fix_the_day, visit, winning_keys, world};

pub async fn assert_agreement(browser: &Browser, course: Course, keys: &Tape) {
    let in_page = browser.checksums(keys).await;
    assert_eq!(in_page.len(), keys.ticks() as usize);
    let mut run = Run::new(course);
    for (held, checksum) in keys.iter().zip(in_page) {
        run.step(held);
        assert_eq!(
            checksum,
            run.checksum(),
            "at tick {} of {}",
            run.tick(),
            browser.address().await
        );
    }
}

/// The window is far wider than the 24 columns at which creatures wake.
#[tokio::test]
async fn the_wasm_and_the_server_agree_at_every_tick() {
    let (browser, server) = visit(
        Device {
            width: 900,
            height: 120,
            ..Device::DESKTOP
        },
        "",
    )
    .await;
    for number in 1..=3 {
        browser.goto(&server.url(&format!("#{number}-1"))).await;
        assert_agreement(&browser, world(number), &winning_keys(&world(number))).await;
    }

    let race = Catalog::built_in()
        .get("1-5")
        .cloned()
        .expect("a built-in level");
    browser.goto(&server.url("#trial/1-5")).await;
    assert_agreement(
        &browser,
        Course::Level(race.level),
        &race.route.expect("a route"),
    )
    .await;

    let course = Course::Endless(FIXED_DAY);
    browser.goto(&server.url("#daily")).await;
    fix_the_day(&browser).await;
    let keys = search::survive(&Run::new(course.clone()), 3600).expect("a fair course");
    assert_agreement(&browser, course, &keys).await;
}
