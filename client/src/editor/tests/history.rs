use super::*;

fn reloaded(document: &Document) -> Document {
    Document::restore(document.text().into(), document.steps().clone()).unwrap()
}

/// Makes an edit that depends only on `seed`.
fn edit(document: &mut Document, seed: u32) {
    let draw = |salt: u32, range: u32| (seed * 7 + salt).wrapping_mul(0x9e37_79b1) / 64 % range;
    let position = |salt| (draw(salt, 70) as i32, draw(salt + 1, 15) as i32);
    let brush = STONE.neighbour(draw(1, 99) as i32);
    match draw(0, 9) {
        0 => document.change(Change::Columns(draw(1, 90) as usize)),
        1 => document.change(Change::Name(
            ["Höhe", "Hühe", "旗: 1", "旅"][draw(1, 4) as usize].into(),
        )),
        2 => document.change(Change::AddArea),
        3 => document.change(Change::RemoveArea),
        4 => document.change(Change::Style(Style::ALL[draw(1, 2) as usize])),
        5 => stroke(document, Tool::Stretch, brush, &[position(2), position(4)]),
        6 => stroke(
            document,
            Tool::Rectangle,
            brush,
            &[position(2), position(4)],
        ),
        _ => stroke(document, Tool::Draw, brush, &[position(2), position(4)]),
    }
}

#[test]
fn every_edit_is_undone_and_redone_exactly_across_reloads() {
    let mut document = document();
    let mut versions = vec![starter()];
    for seed in 0..300 {
        edit(&mut document, seed);
        versions.push(document.draft().clone());
    }
    versions.dedup();
    assert!(versions.len() > 200);
    for version in versions.iter().rev().skip(1) {
        document = reloaded(&document);
        document.go(HistoryDirection::Undo);
        assert_eq!(document.draft(), version);
    }
    assert!(!document.can_undo());
    for version in &versions[1..] {
        document = reloaded(&document);
        document.go(HistoryDirection::Redo);
        assert_eq!(document.draft(), version);
    }
}

#[test]
fn steps_stored_for_another_text_are_dropped() {
    let mut document = document();
    document.change(Change::Time(77));
    let other = Document::restore(starter().to_text(), document.steps().clone());
    assert!(!other.unwrap().can_undo());
}

#[test]
fn the_history_keeps_to_its_limits() {
    let mut document = document();
    for time in 1..=600 {
        document.change(Change::Time(time));
    }
    (0..600).for_each(|_| document.go(HistoryDirection::Undo));
    assert_eq!(document.draft().time as usize, 600 - MAX_STEPS);

    for _ in 0..20 {
        document.change(Change::Columns(MAX_COLUMNS));
        document.change(Change::Columns(20));
        assert!(document.steps().stored_bytes() <= MAX_HISTORY_BYTES);
    }
    document.go(HistoryDirection::Undo);
    assert_eq!(document.area().columns.len(), MAX_COLUMNS);
}
