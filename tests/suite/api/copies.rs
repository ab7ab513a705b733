//! Copies and near-copies stay off the boards, and honest runs do not.

use std::ops::RangeInclusive;

use flagrush_shared::{
    course::Course,
    keys::{Keys, Tape},
    level::{Catalog, CatalogEntry},
    protocol::api::PublishedLevel,
    run::Run,
};
use flagrush_tests::server::{
    Api, Server,
    courses::{busy_keys, plain_keys},
    players::{Press, SimulatedPlayers, presses, tape_of},
};
use futures_util::{StreamExt, stream};
use serde_json::json;

use super::{dash, dash_server, names, stored_runs};

fn built_in(id: &str) -> CatalogEntry {
    Catalog::built_in().get(id).unwrap().clone()
}

fn players(entry: &CatalogEntry, tap_ticks: RangeInclusive<u32>) -> SimulatedPlayers {
    SimulatedPlayers::new(
        entry.level.clone(),
        entry.route.as_ref().unwrap(),
        tap_ticks,
        1,
    )
}

/// Ways to disguise a run. Those after which it no longer finishes are left out.
fn disguises(entry: &CatalogEntry, tape: &Tape) -> Vec<(String, Tape)> {
    let original = presses(tape);
    let mut edits = Vec::new();
    let mut edit = |what: String, change: &dyn Fn(usize, &mut Press)| {
        let mut presses = original.clone();
        presses
            .iter_mut()
            .enumerate()
            .for_each(|(index, press)| change(index, press));
        edits.push((what, presses));
    };
    let delay =
        |press: &mut Press, ticks| (press.down, press.up) = (press.down + ticks, press.up + ticks);
    for ticks in [0, 1, 7, 60] {
        edit(format!("{ticks} ticks late"), &|_, press| {
            delay(press, ticks)
        });
    }
    for at in 0..original.len() {
        edit(format!("press {at} moved"), &|index, press| {
            delay(press, u32::from(index == at))
        });
        edit(format!("late from press {at}"), &|index, press| {
            delay(press, u32::from(index >= at))
        });
        edit(
            format!("late, and two presses moved at {at}"),
            &|index, press| {
                delay(press, 1 + u32::from(index == at || index == at + 7));
            },
        );
    }
    edit("jumps held longer".into(), &|index, press| {
        press.up += u32::from(press.key == Keys::JUMP) * (1 + index as u32 % 3);
    });
    let jumps = original.iter().filter(|press| press.key == Keys::JUMP);
    let in_the_air = jumps.map(|jump| Press {
        key: Keys::JUMP,
        down: jump.up + 2,
        up: jump.up + 3,
    });
    edits.push((
        "a tap in each jump".into(),
        original.iter().copied().chain(in_the_air).collect(),
    ));
    let noise = (0..tape.ticks()).step_by(2).map(|down| Press {
        key: Keys::ATTACK,
        down,
        up: down + 1,
    });
    if entry.world == Some(1) {
        edits.push((
            "a useless key throughout".into(),
            original.iter().copied().chain(noise).collect(),
        ));
    }
    let finishes = |tape: &Tape| {
        Run::replay(Course::Level(entry.level.clone()), tape)
            .time_ms()
            .is_some()
    };
    let edits = edits
        .into_iter()
        .map(|(what, presses)| (what, tape_of(&presses)));
    edits.filter(|(_, tape)| finishes(tape)).collect()
}

/// Posts each disguise of `tape` as another player, and gives how many there were.
async fn assert_disguises_refused(
    api: &Api,
    board: &str,
    entry: &CatalogEntry,
    tape: &Tape,
    words: &str,
) -> usize {
    let disguises = disguises(entry, tape);
    for (player, (what, tape)) in (1_000_000..).zip(&disguises) {
        let reply = api
            .player(player)
            .post_run(board, "Eve", &tape.to_string())
            .await;
        assert_eq!(reply.status, 409, "{board}: {what}");
        reply.assert_refused(409, words);
    }
    disguises.len()
}

/// Posts `count` simulated players' runs, and gives the keys of the best with the number refused.
async fn fill_board(
    api: &Api,
    entry: &CatalogEntry,
    tap_ticks: RangeInclusive<u32>,
    count: u32,
) -> (Tape, usize) {
    let runs: Vec<_> = (1..=count).zip(players(entry, tap_ticks)).collect();
    assert_eq!(runs.len(), count as usize, "{} is too tight", entry.id);
    let posts = stream::iter(runs).map(async |(player, tape)| {
        let api = api
            .player(player)
            .with("x-forwarded-for", &format!("2001:db8:{player:x}::1"));
        api.post_run(&entry.id, "Sim", &tape.to_string())
            .await
            .status
    });
    let statuses: Vec<_> = posts.buffer_unordered(32).collect().await;
    assert!(statuses.iter().all(|status| matches!(status, 200 | 409)));
    let best = api.board(&entry.id).await.entries.remove(0).run;
    let best = Tape::parse(&api.get(&format!("api/runs/{best}/keys")).await.text()).unwrap();
    (
        best,
        statuses.iter().filter(|&&status| status == 409).count(),
    )
}

fn server_for_a_crowd() -> Server {
    Server::builder()
        .args(&["--trusted-proxy", "127.0.0.1"])
        .start()
}

#[tokio::test]
async fn exact_copies_are_refused_unless_anyone_could_have_pressed_those_keys() {
    let server = dash_server();
    let (ada, bob) = (server.api().player(1), server.api().player(2));
    dash(&ada, "Ada", &busy_keys(0)).await;
    bob.post_run("dash", "Bob", &(busy_keys(0) + "9 J"))
        .await
        .assert_refused(409, "copy of another player's run");

    let route = Catalog::built_in()
        .get("1-1")
        .unwrap()
        .route
        .clone()
        .unwrap();
    bob.post_run("1-1", "Bob", &route.to_string())
        .await
        .assert_refused(409, "copy of a built-in route");

    dash(&server.api().player(3), "Cy", &plain_keys(5)).await;
    dash(&bob, "Bob", &plain_keys(5)).await;
    assert_eq!(names(&ada.board("dash").await), ["Ada", "Cy", "Bob"]);
}

#[tokio::test]
async fn a_built_in_route_is_refused_in_any_disguise() {
    let server = Server::start();
    let mut tried = 0;
    for entry in Catalog::built_in().entries() {
        let route = entry.route.as_ref().unwrap();
        tried += assert_disguises_refused(&server.api(), &entry.id, entry, route, "built-in route")
            .await;
    }
    assert!(tried > 200, "{tried}");
    assert_eq!(stored_runs(&server).await, 0);
}

#[tokio::test]
async fn another_players_run_is_refused_in_any_disguise_but_ones_own_is_not() {
    let (server, entry) = (Server::start(), built_in("1-1"));
    for (player, taps) in [
        (1, SimulatedPlayers::FINGERS),
        (2, SimulatedPlayers::ONE_TICK_TAPS),
    ] {
        let (api, tape) = (
            server.api().player(player),
            players(&entry, taps).nth(player as usize).unwrap(),
        );
        api.post_run("1-1", "Ada", &format!("9 -\n{tape}"))
            .await
            .assert_ok();
        assert!(
            assert_disguises_refused(&api, "1-1", &entry, &tape, "another player's run").await > 20
        );
        api.post_run("1-1", "Ada", &tape.to_string())
            .await
            .assert_ok();
    }
}

#[tokio::test]
async fn a_published_route_is_its_first_authors_under_any_name_of_the_level() {
    let (server, entry) = (Server::start(), built_in("1-1"));
    let route = entry.route.as_ref().unwrap();
    let mut id = String::new();
    for player in [1, 2] {
        let mut draft = entry.level.to_draft();
        (draft.name, draft.time) = (format!("Take {player}"), draft.time + 1);
        let level = json!({"text": draft.to_text(), "keys": route.to_string()});
        id = server
            .api()
            .player(player)
            .post("api/levels", level)
            .await
            .json::<PublishedLevel>()
            .id;
    }
    assert_disguises_refused(&server.api(), &id, &entry, route, "published route").await;
    let late = format!("1 -\n{route}");
    (server.api().player(2).post_run(&id, "Bob", &late).await)
        .assert_refused(409, "published route");
    server
        .api()
        .player(1)
        .post_run(&id, "Ada", &late)
        .await
        .assert_ok();
}

#[tokio::test]
async fn thousands_of_players_a_tick_apart_are_all_accepted_and_the_record_is_still_guarded() {
    let (server, entry) = (server_for_a_crowd(), built_in("1-4"));
    let (record, refused) =
        fill_board(&server.api(), &entry, SimulatedPlayers::FINGERS, 2_000).await;
    assert_eq!(refused, 0);
    assert_disguises_refused(&server.api(), "1-4", &entry, &record, "copy").await;
}

/// The routes of the other levels are too tight for these players to finish often.
#[tokio::test]
#[ignore = "long"]
async fn players_a_tick_apart_are_accepted_on_six_levels_however_they_tap() {
    for taps in [SimulatedPlayers::FINGERS, SimulatedPlayers::ONE_TICK_TAPS] {
        let server = server_for_a_crowd();
        for id in ["1-1", "1-3", "1-4", "2-1", "2-2", "2-3"] {
            let (_, refused) = fill_board(&server.api(), &built_in(id), taps.clone(), 2_000).await;
            assert_eq!(refused, 0, "{id}, with taps of {taps:?} ticks");
        }
    }
}
