use super::*;
use crate::editor::document::StartNotice;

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
    let mut document = document();
    stroke(
        &mut document,
        Tool::Draw,
        STONE,
        &[(10, 5), (14, 5), (16, 7)],
    );
    assert_shows(&document, (10, 5), &["=====..", ".....=.", "......="]);
    let painted = document.draft().clone();
    document.go(HistoryDirection::Undo);
    assert_eq!(*document.draft(), starter());
    document.go(HistoryDirection::Redo);
    assert_eq!(*document.draft(), painted);
    assert!(!document.can_redo());
}

#[test]
fn a_rectangle_follows_its_corner_back_and_stops_at_the_edges() {
    let mut document = document();
    stroke(
        &mut document,
        Tool::Rectangle,
        STONE,
        &[(1, 1), (30, 9), (-5, -5)],
    );
    assert_shows(&document, (0, 0), &["==.", "==.", "..."]);
}

#[test]
fn strokes_that_change_nothing_or_are_cancelled_leave_no_step() {
    let mut document = document();
    stroke(&mut document, Tool::Erase, STONE, &[(5, 2), (-9, 2)]);
    document.begin_stroke(Tool::Draw, STONE, (5, 5));
    document.cancel_stroke();
    assert_eq!(
        (document.draft(), document.revision(), document.can_undo()),
        (&starter(), 0, false)
    );
}

#[test]
fn a_pipe_is_one_click_or_one_drag() {
    let mut document = document();
    stroke(
        &mut document,
        Tool::Draw,
        Brush::Pipe(Tile::MouthLeft),
        &[(10, 10)],
    );
    stroke(
        &mut document,
        Tool::Draw,
        Brush::Pipe(Tile::MouthLeft),
        &[(13, 11), (15, 10)],
    );
    stroke(
        &mut document,
        Tool::Draw,
        Brush::Tile(Tile::Lurker),
        &[(11, 12)],
    );
    assert_shows(
        &document,
        (10, 9),
        &["p....", "<>.<>", "[].[]", "[]...", "#####"],
    );
}

#[test]
fn marked_pipes_pair_up_across_areas() {
    let mut document = document();
    let (entrance, exit) = (Brush::Pipe(Tile::Entrance), Brush::Pipe(Tile::Exit));
    stroke(&mut document, Tool::Draw, entrance, &[(10, 11)]);
    assert_eq!(
        reviewed(document.draft()).findings[0].message,
        "Pipe 1 needs an exit pipe"
    );
    document.change(Change::AddArea);
    stroke(&mut document, Tool::Draw, exit, &[(2, 11)]);
    stroke(&mut document, Tool::Draw, entrance, &[(6, 11)]);
    assert_shows(&document, (2, 11), &["^1..v2"]);
    document.show_area(0);
    stroke(&mut document, Tool::Draw, exit, &[(40, 11)]);
    assert_eq!(document.draft().check().unwrap().links.len(), 2);
}

#[test]
fn the_start_and_the_flagpole_move_and_do_not_multiply() {
    let mut document = document();
    stroke(
        &mut document,
        Tool::Draw,
        Brush::Tile(Tile::Start),
        &[(5, 12), (8, 12)],
    );
    stroke(&mut document, Tool::Draw, Brush::Flagpole, &[(30, 14)]);
    let level = document.draft().check().unwrap();
    assert_eq!(
        (
            level.count(Tile::Start),
            level.count(Tile::Flag),
            level.pole_column
        ),
        (1, 1, 30)
    );
    assert_shows(&document, (30, 12), &["|", "#"]);
}

#[test]
fn stretching_inserts_and_removes_columns_in_the_middle() {
    let mut document = document();
    let pole = |document: &Document| document.draft().check().unwrap().pole_column;
    let before = pole(&document);
    stroke(&mut document, Tool::Stretch, STONE, &[(3, 5), (13, 5)]);
    assert_eq!(pole(&document), before + 10);
    assert_shows(&document, (3, 12), &["S..", "###"]);
    stroke(&mut document, Tool::Stretch, STONE, &[(13, 5), (3, 5)]);
    assert_eq!(*document.draft(), starter());
}

#[test]
fn whatever_is_asked_for_the_draft_can_be_saved_and_read_again() {
    let mut document = document();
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
        document.change(change);
        assert_eq!(
            Draft::parse(&document.draft().to_text()).as_ref(),
            Ok(document.draft())
        );
    }
    document.show_area(0);
    stroke(&mut document, Tool::Stretch, STONE, &[(5, 5), (500, 5)]);
    assert_eq!(document.area().columns.len(), MAX_COLUMNS);
    stroke(
        &mut document,
        Tool::Stretch,
        STONE,
        &[(9000, 5), (-9000, 5)],
    );
    assert_eq!(document.area().columns.len(), MIN_COLUMNS);
}

#[test]
fn undo_returns_to_the_area_that_changed_and_brings_a_removed_one_back() {
    let mut document = document();
    document.change(Change::AddArea);
    document.change(Change::AddArea);
    let whole = document.draft().clone();
    document.show_area(1);
    document.change(Change::RemoveArea);
    assert_eq!(
        (document.area().index, document.draft().areas[1].index),
        (0, 1)
    );
    document.go(HistoryDirection::Undo);
    assert_eq!((document.area().index, document.draft()), (1, &whole));
}

#[test]
fn no_brush_paints_over_the_start() {
    for brush in Brush::all()
        .into_iter()
        .filter(|brush| brush.tile() != Tile::Start)
    {
        for tool in [Tool::Draw, Tool::Rectangle, Tool::Erase] {
            let mut document = document();
            stroke(&mut document, tool, brush, &[(3, 12)]);
            assert_shows(&document, (3, 12), &["S"]);
            assert_eq!(
                document.take_notice(),
                Some(StartNotice::PaintedAround),
                "{brush:?}"
            );
        }
    }
    let mut document = document();
    stroke(
        &mut document,
        Tool::Rectangle,
        STONE,
        &[(1, 11), (5, 12), (2, 12)],
    );
    assert_eq!(document.take_notice(), None, "the rectangle was drawn back");
}

#[test]
fn cutting_out_the_start_is_announced() {
    let mut document = document();
    stroke(&mut document, Tool::Stretch, STONE, &[(5, 5), (1, 5)]);
    assert_eq!(document.take_notice(), Some(StartNotice::CutOut));
    stroke(
        &mut document,
        Tool::Draw,
        Brush::Tile(Tile::Start),
        &[(30, 12)],
    );
    assert_eq!(document.take_notice(), None);
    document.change(Change::Columns(20));
    assert_eq!(document.take_notice(), Some(StartNotice::CutOut));
}
