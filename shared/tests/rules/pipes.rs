//! Marked pipes and side areas.

use flagrush_shared::{
    course::Course,
    keys::Keys,
    level::TILE,
    sim::{Activity, EventKind},
};

use super::fixture::{Play, grid, level, text};

/// A shortcut past a checkpoint, through two side areas.
fn shortcut() -> Play {
    let main = text(&["...S", "...v1...............C...................^3", "#"]);
    let first = grid(&[".....o", "##^1#####v2"]);
    let second = grid(&["##^2######v3"]);
    Play::on(Course::Level(level(&format!(
        "{main}area: cellar\n{first}area: drain\n{second}"
    ))))
}

#[test]
fn only_down_on_an_entrance_goes_in() {
    let mut play = shortcut();
    assert_eq!(
        play.press("60 -, 60 R, 60 D").count(EventKind::EnteredPipe),
        0
    );
    let mut play = shortcut();
    play.until(Keys::DOWN, EventKind::LeftPipe);
    assert_eq!(
        (play.run.racer().area, play.run.area().name.as_str()),
        (1, "cellar")
    );
    assert_eq!(play.press("200 D").count(EventKind::EnteredPipe), 1);
    assert_eq!(
        play.run.racer().body.corner(),
        (2 * TILE + TILE / 2, 12 * TILE)
    );
}

#[test]
fn progress_rises_smoothly_through_side_areas_and_checkpoints_are_caught_up() {
    let mut play = shortcut();
    play.until(Keys::DOWN, EventKind::EnteredPipe);
    let mut progress = play.run.progress();
    while play.count(EventKind::LeftPipe) < 3 {
        play.step(Keys::RIGHT | Keys::DOWN);
        let gained = play.run.progress() - progress;
        assert!(
            (0..TILE).contains(&gained) && !play.run.is_over(),
            "gained {gained}"
        );
        progress += gained;
    }
    play.hold(Keys::NONE, |play| {
        play.run.racer().activity == Activity::Free
    });
    assert_eq!((play.run.racer().area, play.run.progress() / TILE), (0, 40));
    assert_eq!(play.press("1 -").count(EventKind::Checkpoint(0)), 1);
}

#[test]
fn the_back_key_leaves_a_side_area() {
    let mut play = shortcut();
    play.until(Keys::DOWN, EventKind::LeftPipe);
    play.press("30 -, 1 B, 30 -");
    assert_eq!(
        (play.run.racer().area, play.run.racer().body.x),
        (0, 3 * TILE)
    );
}
