use flagrush_shared::{
    level::Catalog,
    run::Run,
    track::{self, Grade, TrackId},
};

#[test]
fn a_track_has_one_spelling() {
    for text in ["track-easy-0", "track-medium-17", "track-hard-4294967295"] {
        assert_eq!(TrackId::parse(text).unwrap().to_string(), text);
    }
    for rest in [
        "easy-07",
        "easy-+7",
        "Easy-7",
        "easy-",
        "easy-4294967296",
        "easy-7 ",
        "7",
    ] {
        assert_eq!(TrackId::parse(&format!("track-{rest}")), None, "{rest}");
    }
}

#[test]
fn a_week_of_daily_tracks_has_every_grade() {
    use Grade::*;
    let monday = 20_822;
    let week: Vec<_> = (0..7)
        .map(|day| TrackId::of_day(monday + day).grade)
        .collect();
    assert_eq!(week, [Easy, Easy, Medium, Medium, Medium, Hard, Medium]);
}

#[test]
fn a_track_is_found_with_a_route_unless_a_level_has_its_id() {
    let mut catalog = Catalog::built_in();
    let entry = track::find(&catalog, "track-easy-3").unwrap();
    let course = Run::race(entry.level).course().clone();
    assert!(
        Run::replay(course, &entry.route.unwrap())
            .time_ms()
            .is_some()
    );

    let level = catalog.get("1-1").unwrap().level.clone();
    catalog.add("track-easy-3", level.clone(), None);
    assert_eq!(track::find(&catalog, "track-easy-3").unwrap().level, level);
}
