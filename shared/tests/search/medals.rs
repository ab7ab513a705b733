use flagrush_shared::{
    level::Catalog,
    run::Run,
    search::{Medal, Medals, Route, Strength},
};

use super::bots::race;

#[test]
fn each_medal_is_earned_up_to_its_time() {
    let medals = Medals::from_route(12_000);
    assert_eq!(
        Medal::ALL.map(|medal| medals.time_ms(medal)),
        [35_000, 17_800, 13_600, 12_600]
    );
    for medal in Medal::ALL {
        assert_eq!(medals.earned(medals.time_ms(medal)), Some(medal));
        assert!(medals.earned(medals.time_ms(medal) + 1) < Some(medal));
    }
    assert_eq!(medals.next(None), Some(Medal::Bronze));
    assert_eq!(medals.next(Some(17_000)), Some(Medal::Gold));
    assert_eq!(medals.next(Some(12_000)), None);
}

/// The weakest bot stands in for a first-timer: it stops, runs into walls and falls.
#[test]
fn a_blundering_run_earns_bronze_but_not_gold() {
    for entry in Catalog::built_in().entries() {
        let start = Run::race(entry.level.clone());
        let route = Route::played(&start, entry.route.clone().unwrap()).unwrap();
        let run = race(&start, entry.route.as_ref(), Strength::Easy, 1);
        let earned = Medals::from_route(route.time_ms).earned(run.time_ms().unwrap());
        assert!(
            matches!(earned, Some(Medal::Bronze | Medal::Silver)),
            "{}: {earned:?}",
            entry.id
        );
    }
}
