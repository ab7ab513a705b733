//! Order, pages and ranks, against a plain sorted list.

use std::cmp::Reverse;

use flagrush::{
    player::{Name, Naming, PlayerKey},
    store::{Paging, Store, Submission},
};
use flagrush_shared::{board::RunResult, run::RULES_VERSION};
use flagrush_tests::server::{courses::plain_keys, secret};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use super::{dash, dash_server, names};

#[tokio::test]
async fn your_own_row_and_its_neighbours_come_with_any_page() {
    let server = dash_server();
    let api = server.api();
    for player in (1..=12).rev() {
        dash(
            &api.player(player),
            &format!("P{player}"),
            &plain_keys(player * 7),
        )
        .await;
    }
    let board = api.player(9).board("dash?offset=2&limit=3").await;
    assert_eq!((names(&board), board.total), (vec!["P3", "P4", "P5"], 12));
    let around: Vec<_> = board
        .around
        .iter()
        .map(|entry| (entry.rank, entry.you))
        .collect();
    assert_eq!(
        around,
        [(7, false), (8, false), (9, true), (10, false), (11, false)]
    );

    assert_eq!(api.player(1).board("dash").await.around.len(), 3);
    assert!(api.player(99).board("dash").await.around.is_empty());
    assert!(api.board("dash?offset=4294967295").await.entries.is_empty());
    assert_eq!(api.board("dash?live=true").await.total, 0);
    api.get("api/boards/dash?limit=101")
        .await
        .assert_refused(400, "up to 100");
    api.get("api/boards/dash?offset=-1")
        .await
        .assert_refused(400, "offset");
    api.get("api/boards/'%20OR%201=1--")
        .await
        .assert_refused(404, "no such level");
}

fn key(player: u32) -> PlayerKey {
    PlayerKey::from_secret(&secret(player)).unwrap()
}

/// Many ties, and figures on both sides of the edges of the store's bands.
fn random_run(random: &mut Pcg32, number: u32, player: u32, scored: bool) -> Submission {
    let measure = 255 * random.random_range(0..6) + random.random_range(0..4);
    Submission {
        id: number.to_string(),
        player: key(player),
        naming: Naming::Set(Name::lossy(&player.to_string())),
        course: "model".to_owned(),
        board: Some("model".to_owned()),
        fingerprint: None,
        signature: None,
        copied_route: None,
        track: None,
        result: RunResult {
            time_ms: measure,
            score: measure,
            coins: random.random_range(0..3),
            scored,
        },
        live: random.random_bool(0.4),
        share: random.random_bool(0.1),
        keys: String::new(),
    }
}

#[tokio::test]
async fn boards_agree_with_a_sorted_list_through_ties_improvements_and_deletions() {
    const PLAYERS: u32 = 60;
    for (seed, scored) in [(1, false), (2, true)] {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::create_or_open(&folder.path().join("model.db"), 1 << 30)
            .await
            .unwrap();
        let mut random = Pcg32::seed_from_u64(seed);
        let mut runs = Vec::new();
        for number in 0..240 {
            let player = random.random_range(0..PLAYERS);
            runs.push(random_run(&mut random, number, player, scored));
        }
        store
            .save_runs(&runs.iter().collect::<Vec<_>>())
            .await
            .unwrap();
        for player in (0..PLAYERS).step_by(7) {
            store.delete_player(key(player)).await.unwrap();
            runs.retain(|run| run.player != key(player));
        }
        // The sort is stable, so of equals the first stays first.
        runs.sort_by_key(|Submission { result, .. }| {
            let measure = i64::from(result.time_ms);
            (
                if scored { -measure } else { measure },
                Reverse(result.coins),
            )
        });

        for live_only in [false, true] {
            let mut expected: Vec<&Submission> = Vec::new();
            for run in runs.iter().filter(|run| run.live || !live_only) {
                if expected.iter().all(|better| better.player != run.player) {
                    expected.push(run);
                }
            }
            for (offset, run) in (0..).zip(&expected) {
                let paging = Paging { offset, limit: 1 };
                let page = store
                    .board("model", RULES_VERSION, live_only, paging, Some(run.player))
                    .await
                    .unwrap();
                let own = page.around.iter().find(|entry| entry.you).unwrap();
                assert_eq!((&own.run, own.rank), (&run.id, offset + 1), "seed {seed}");
                assert_eq!(
                    (&page.entries[0], page.total as usize),
                    (own, expected.len()),
                    "seed {seed}"
                );
            }
        }
    }
}
