use super::*;

#[test]
fn a_test_run_starts_on_safe_ground() {
    let mut document = document();
    stroke(
        &mut document,
        Tool::Rectangle,
        Brush::ERASER,
        &[(18, 13), (22, 14)],
    );
    stroke(
        &mut document,
        Tool::Draw,
        Brush::Tile(Tile::Spikes),
        &[(17, 12)],
    );
    assert_eq!(
        standing_place(document.area(), (19, 7), 8, 54),
        Some((16, 12))
    );
    assert_eq!(standing_place(document.area(), (20, 7), 1, 54), None);
}

#[test]
fn magnifying_keeps_the_spot_under_the_pointer_and_the_view_stays_on_the_level() {
    let mut view = Viewport::default();
    view.resize((800.0, 480.0));
    let position = view.tile_at((410.0, 300.0));
    view.magnify(2.0, (410.0, 300.0));
    assert_eq!(view.tile_at((410.0, 300.0)), position);
    view.pan((1e6, -1e6));
    view.clamp_to(60);
    assert!(view.shows_column(59) && view.top == 0.0);
    view.reveal((5, 14));
    assert!(view.shows_column(5) && view.top + view.height() == 480.0);
}

fn hold_right(ticks: u32) -> Tape {
    let mut keys = Tape::default();
    keys.hold(Keys::RIGHT, ticks);
    keys
}

/// Paints stone at the cursor, after moving it.
fn paint(workspace: &mut Workspace, columns: i32, rows: i32) {
    workspace.apply(Operation::Brush(STONE));
    workspace.apply(Operation::MoveCursor(columns, rows));
    workspace.apply(Operation::BeginStroke { erasing: false });
    assert!(workspace.apply(Operation::EndStroke).is_edited);
}

#[test]
fn the_authors_run_outlives_an_undone_edit_and_a_reload() {
    // The checker is never given time here, so any route is the author's.
    let has_route = |workspace: &Workspace| workspace.review().route().is_some();
    let mut workspace = Workspace::new(document(), AuthorRuns::default());
    workspace.add_run(&hold_right(100));
    assert!(!has_route(&workspace), "those keys do not finish");
    workspace.add_run(&hold_right(400));
    assert!(has_route(&workspace));

    paint(&mut workspace, 0, 0);
    assert!(has_route(&workspace), "the edit is out of the run's way");
    paint(&mut workspace, 0, 3);
    assert!(!has_route(&workspace));

    let document = workspace.document();
    let document = Document::restore(document.text().into(), document.steps().clone());
    let mut reloaded = Workspace::new(document.unwrap(), workspace.runs().clone());
    assert!(!has_route(&reloaded));
    reloaded.apply(Operation::Undo);
    assert!(has_route(&reloaded));
}

#[test]
fn a_slower_run_does_not_replace_a_faster_one() {
    let mut workspace = Workspace::new(document(), AuthorRuns::default());
    workspace.add_run(&hold_right(400));
    let fastest = workspace.runs().clone();
    workspace.add_run(&Tape::parse("30 -\n400 R").unwrap());
    assert_eq!(*workspace.runs(), fastest);
}

#[test]
fn a_second_finger_takes_the_stroke_back() {
    let mut workspace = Workspace::new(document(), AuthorRuns::default());
    for (id, button) in [(1, PointerButton::Main), (2, PointerButton::SecondFinger)] {
        let at = (100.0 * f64::from(id), 100.0);
        workspace.apply(Operation::PointerDown { id, at, button });
    }
    workspace.apply(Operation::PointerMove {
        id: 2,
        to: (300.0, 100.0),
    });
    assert!(!workspace.apply(Operation::PointerUp { id: 2 }).is_edited);
    assert_eq!(*workspace.document().draft(), starter());
    assert_eq!(workspace.viewport().zoom(), 2.0);
}
