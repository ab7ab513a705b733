use flagrush_shared::keys::{Keys, Tape};
use flagrush_shared::level::{Catalog, MAX_COLUMNS, Tile};

use super::*;

const STONE: Brush = Brush::Tile(Tile::Stone);

fn editor() -> Editor {
    Editor::new(starter())
}

fn stroke(editor: &mut Editor, tool: Tool, brush: Brush, path: &[Spot]) {
    editor.begin_stroke(tool, brush, path[0]);
    path.iter().for_each(|&spot| editor.drag_stroke(spot));
    editor.end_stroke();
}

/// The piece of the area with this top left corner, as large as `expected`.
#[track_caller]
fn assert_shows(editor: &Editor, (left, top): Spot, expected: &[&str]) {
    let row = |row: i32| {
        (0..expected[0].len() as i32)
            .map(|column| editor.area().tile(left + column, top + row).glyph())
            .collect()
    };
    let found: Vec<String> = (0..expected.len() as i32).map(row).collect();
    assert_eq!(found, expected);
}

fn reviewed(draft: &Draft) -> Review {
    let mut review = Review::default();
    review.update(draft);
    while !review.is_done() {
        review.advance(10_000);
    }
    review
}

#[test]
fn the_palette_has_every_tile_once() {
    let brushes = Brush::all();
    for &tile in Tile::ALL {
        assert_eq!(
            brushes
                .iter()
                .filter(|&&brush| brush == Brush::Tile(tile))
                .count(),
            1,
            "{tile:?}"
        );
    }
}

#[test]
fn a_quick_drag_leaves_no_gaps_and_is_undone_in_one_step() {
    let mut editor = editor();
    stroke(&mut editor, Tool::Draw, STONE, &[(10, 5), (14, 5), (16, 7)]);
    assert_shows(&editor, (10, 5), &["=====..", ".....=.", "......="]);
    let painted = editor.draft().clone();
    editor.undo();
    assert_eq!(*editor.draft(), starter());
    editor.redo();
    assert_eq!(*editor.draft(), painted);
    assert!(!editor.can_redo());
}

#[test]
fn a_rectangle_follows_its_corner_back_and_stops_at_the_edges() {
    let mut editor = editor();
    stroke(
        &mut editor,
        Tool::Rectangle,
        STONE,
        &[(1, 1), (30, 9), (-5, -5)],
    );
    assert_shows(&editor, (0, 0), &["==.", "==.", "..."]);
}

#[test]
fn strokes_that_change_nothing_or_are_cancelled_leave_no_step() {
    let mut editor = editor();
    stroke(&mut editor, Tool::Erase, STONE, &[(5, 2), (-9, 2)]);
    editor.begin_stroke(Tool::Draw, STONE, (5, 5));
    editor.cancel_stroke();
    assert_eq!(
        (editor.draft(), editor.revision(), editor.can_undo()),
        (&starter(), 0, false)
    );
}

#[test]
fn a_pipe_is_one_click_or_one_drag() {
    let mut editor = editor();
    stroke(
        &mut editor,
        Tool::Draw,
        Brush::Pipe(Tile::MouthLeft),
        &[(10, 10)],
    );
    stroke(
        &mut editor,
        Tool::Draw,
        Brush::Pipe(Tile::MouthLeft),
        &[(13, 11), (15, 10)],
    );
    stroke(
        &mut editor,
        Tool::Draw,
        Brush::Tile(Tile::Lurker),
        &[(11, 12)],
    );
    assert_shows(
        &editor,
        (10, 9),
        &["p....", "<>.<>", "[].[]", "[]...", "#####"],
    );
}

#[test]
fn marked_pipes_pair_up_across_areas() {
    let mut editor = editor();
    let (entrance, exit) = (Brush::Pipe(Tile::Entrance), Brush::Pipe(Tile::Exit));
    stroke(&mut editor, Tool::Draw, entrance, &[(10, 11)]);
    assert_eq!(
        reviewed(editor.draft()).findings[0].message,
        "Pipe 1 needs an exit pipe"
    );
    editor.change(Change::AddArea);
    stroke(&mut editor, Tool::Draw, exit, &[(2, 11)]);
    stroke(&mut editor, Tool::Draw, entrance, &[(6, 11)]);
    assert_shows(&editor, (2, 11), &["^1..v2"]);
    editor.show_area(0);
    stroke(&mut editor, Tool::Draw, exit, &[(40, 11)]);
    assert_eq!(editor.draft().check().unwrap().links.len(), 2);
}

#[test]
fn the_start_and_the_flagpole_move_and_do_not_multiply() {
    let mut editor = editor();
    stroke(
        &mut editor,
        Tool::Draw,
        Brush::Tile(Tile::Start),
        &[(5, 12), (8, 12)],
    );
    stroke(&mut editor, Tool::Draw, Brush::Flagpole, &[(30, 14)]);
    let level = editor.draft().check().unwrap();
    assert_eq!(
        (
            level.count(Tile::Start),
            level.count(Tile::Flag),
            level.pole_column
        ),
        (1, 1, 30)
    );
    assert_shows(&editor, (30, 12), &["|", "#"]);
}

#[test]
fn stretching_inserts_and_removes_columns_in_the_middle() {
    let mut editor = editor();
    let pole = |editor: &Editor| editor.draft().check().unwrap().pole_column;
    let before = pole(&editor);
    stroke(&mut editor, Tool::Stretch, STONE, &[(3, 5), (13, 5)]);
    assert_eq!(pole(&editor), before + 10);
    assert_shows(&editor, (3, 12), &["S..", "###"]);
    stroke(&mut editor, Tool::Stretch, STONE, &[(13, 5), (3, 5)]);
    assert_eq!(*editor.draft(), starter());
}

#[test]
fn whatever_is_asked_for_the_draft_can_be_saved_and_read_again() {
    let mut editor = editor();
    let mut changes = vec![
        Change::Name(" 旗\n".repeat(99)),
        Change::Name(" ".into()),
        Change::Time(0),
    ];
    changes.extend([
        Change::Columns(usize::MAX),
        Change::RemoveArea,
        Change::Style(Style::Hunter),
    ]);
    changes.extend((0..20).map(|_| Change::AddArea));
    changes.extend([
        Change::Columns(0),
        Change::Theme(Theme::Tower),
        Change::Time(u32::MAX),
    ]);
    for change in changes {
        editor.change(change);
        assert_eq!(
            Draft::parse(&editor.draft().to_text()).as_ref(),
            Ok(editor.draft())
        );
    }
    editor.show_area(0);
    stroke(&mut editor, Tool::Stretch, STONE, &[(5, 5), (500, 5)]);
    assert_eq!(editor.area().columns.len(), MAX_COLUMNS);
    stroke(&mut editor, Tool::Stretch, STONE, &[(9000, 5), (-9000, 5)]);
    assert_eq!(editor.area().columns.len(), MIN_COLUMNS);
}

#[test]
fn undo_returns_to_the_area_that_changed_and_brings_a_removed_one_back() {
    let mut editor = editor();
    editor.change(Change::AddArea);
    editor.change(Change::AddArea);
    let whole = editor.draft().clone();
    editor.show_area(1);
    editor.change(Change::RemoveArea);
    assert_eq!((editor.area().index, editor.draft().areas[1].index), (0, 1));
    editor.undo();
    assert_eq!((editor.area().index, editor.draft()), (1, &whole));
}

#[test]
fn every_built_in_level_opens_without_a_fault() {
    for entry in Catalog::built_in().entries() {
        let mut review = Review::default();
        review.update(&entry.level.to_draft());
        assert_eq!(
            review.level().map(|level| level.version),
            Some(entry.level.version)
        );
    }
}

#[test]
fn a_wall_is_flagged_where_it_stands_until_it_is_lowered() {
    let mut editor = editor();
    stroke(&mut editor, Tool::Draw, STONE, &[(20, 5), (20, 12)]);
    let review = reviewed(editor.draft());
    assert!(matches!(review.status(), Status::Stuck(_)));
    assert!((18..=20).contains(&review.findings[0].cell.unwrap().column));

    stroke(&mut editor, Tool::Erase, STONE, &[(20, 5), (20, 10)]);
    let mut review = reviewed(editor.draft());
    assert!(matches!(review.status(), Status::Finishable { .. }));
    assert!(review.path.last().unwrap().x > 50 * 32);

    editor.change(Change::Theme(Theme::Dusk));
    review.update(editor.draft());
    assert!(review.is_done(), "a new look needs no new search");
}

#[test]
fn the_authors_keys_are_a_route_only_if_they_finish() {
    let mut review = Review::default();
    review.update(&starter());
    let mut keys = Tape::default();
    keys.hold(Keys::RIGHT, 100);
    review.offer(&keys);
    assert!(review.route().is_none());
    keys.hold(Keys::RIGHT, 300);
    review.offer(&keys);
    assert!(matches!(review.status(), Status::Finishable { .. }));
}

#[test]
fn a_test_run_starts_on_safe_ground() {
    let mut editor = editor();
    stroke(
        &mut editor,
        Tool::Rectangle,
        Brush::ERASER,
        &[(18, 13), (22, 14)],
    );
    stroke(
        &mut editor,
        Tool::Draw,
        Brush::Tile(Tile::Spikes),
        &[(17, 12)],
    );
    assert_eq!(
        standing_place(editor.area(), (19, 7), 8, 54),
        Some((16, 12))
    );
    assert_eq!(standing_place(editor.area(), (20, 7), 1, 54), None);
}

#[test]
fn magnifying_keeps_the_spot_under_the_pointer_and_the_view_stays_on_the_level() {
    let mut view = Viewport::default();
    view.resize((800.0, 480.0));
    let spot = view.spot_at((410.0, 300.0));
    view.magnify(2.0, (410.0, 300.0));
    assert_eq!(view.spot_at((410.0, 300.0)), spot);
    view.pan((1e6, -1e6));
    view.confine(60);
    assert!(view.shows_column(59) && view.top == 0.0);
    view.reveal((5, 14));
    assert!(view.shows_column(5) && view.top + view.height() == 480.0);
}
