use super::*;

#[test]
fn every_built_in_level_opens_without_a_fault() {
    for entry in Catalog::built_in().entries() {
        let mut review = Review::default();
        review.update(&entry.level.to_draft(), &AuthorRuns::default());
        assert_eq!(
            review.level().map(|level| level.version),
            Some(entry.level.version)
        );
    }
}

#[test]
fn a_wall_is_flagged_where_it_stands_until_it_is_lowered() {
    let mut document = document();
    stroke(&mut document, Tool::Draw, STONE, &[(20, 5), (20, 12)]);
    let review = reviewed(document.draft());
    assert!(matches!(review.status(), ReviewStatus::NoRoute(_)));
    assert!((18..=20).contains(&review.findings[0].cell.unwrap().column));

    stroke(&mut document, Tool::Erase, STONE, &[(20, 5), (20, 10)]);
    let mut review = reviewed(document.draft());
    assert!(matches!(review.status(), ReviewStatus::Finishable { .. }));
    assert!(review.path.last().unwrap().x > 50 * 32);

    document.change(Change::Theme(Theme::Dusk));
    review.update(document.draft(), &AuthorRuns::default());
    assert!(review.is_done(), "a new look needs no new search");
}

#[test]
fn a_short_clock_is_named_and_no_tile_is_blamed() {
    let mut document = document();
    document.change(Change::Time(5));
    let review = reviewed(document.draft());
    assert_eq!(review.status(), ReviewStatus::NoRoute("clock too short"));
    assert_eq!((review.findings.len(), review.findings[0].cell), (1, None));
    assert!(review.findings[0].message.contains("after 2 s"));
}

#[test]
fn publishing_stops_for_a_trap_that_the_author_has_not_seen() {
    let mut document = document();
    stroke(&mut document, Tool::Erase, STONE, &[(20, 13), (20, 14)]);
    stroke(
        &mut document,
        Tool::Draw,
        Brush::Tile(Tile::Checkpoint),
        &[(20, 9)],
    );
    let (mut state, mut review) = (PublishState::default(), Review::default());
    review.update(document.draft(), &AuthorRuns::default());
    state.request(&review);
    assert!(!state.poll(&review), "the checker is not done");

    let review = reviewed(document.draft());
    assert!(!state.poll(&review));
    assert_eq!(state, PublishState::Idle);
    state.request(&review);
    assert!(state.poll(&review));
    state.request(&review);
    assert!(
        !state.poll(&review) && !state.cancel(),
        "it is sent once, for good"
    );
}
