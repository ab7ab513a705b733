//! Records follow the secret, and names stay labels.

use flagrush::player::Name;
use flagrush_shared::protocol::api::{
    Failure, PLAYER_HEADER, Player, PlayerBests, PublishedLevel, Saved,
};
use flagrush_tests::server::{
    courses::{busy_keys, flat, plain_keys},
    secret,
};
use proptest::{prelude::*, test_runner::RngSeed};
use serde_json::json;

use super::{dash, dash_server, names, stored_runs};

#[tokio::test]
async fn taking_a_name_takes_no_records() {
    let server = dash_server();
    let (ada, impostor) = (server.api().player(1), server.api().player(2));
    let record = dash(&ada, "Ada", &plain_keys(0)).await.run.unwrap();
    assert_eq!(ada.board("dash").await.entries[0].tag, "");
    assert_eq!(
        dash(&impostor, "ａda\u{200b}", &plain_keys(9)).await.rank,
        Some(2)
    );
    let board = ada.board("dash").await;
    let [first, second] = &board.entries[..] else {
        panic!("{board:?}")
    };
    assert!(!first.tag.is_empty() && !second.tag.is_empty() && first.tag != second.tag);

    ada.put("api/player", json!({"name": "Lovelace"}))
        .await
        .assert_ok();
    let row = ada.board("dash").await.entries.remove(0);
    assert_eq!(
        (&*row.name, &*row.tag, row.run, row.you),
        ("Lovelace", "", record, true)
    );
    dash(&ada, "Countess", &plain_keys(20)).await;
    assert_eq!(names(&ada.board("dash").await)[0], "Countess");
}

#[tokio::test]
async fn a_recovery_code_finds_the_player_however_it_is_typed_and_is_never_stored() {
    let mut server = dash_server();
    dash(&server.api().player(1), "Ada", &plain_keys(0)).await;
    let code = secret(1).to_uppercase();
    let typed = server.api().with(
        "authorization",
        &format!("bearer {}-{} {}", &code[..8], &code[8..16], &code[16..]),
    );
    assert_eq!(typed.get("api/player").await.json::<Player>().name, "Ada");
    server
        .api()
        .player(2)
        .get("api/player")
        .await
        .assert_refused(404, "recovery code");

    server.terminate();
    let database = std::fs::read(server.database()).unwrap();
    for form in [&secret(1).as_bytes()[..12], b"\x5e\xc4\xe7\0\0\0"] {
        assert!(!database.windows(form.len()).any(|window| window == form));
    }
    assert!(!server.log().contains(&secret(1)));
}

#[tokio::test]
async fn a_player_can_delete_themselves_and_nobody_else() {
    let server = dash_server();
    let (ada, bob) = (server.api().player(1), server.api().player(2));
    dash(&ada, "Ada", &busy_keys(0)).await;
    dash(&bob, "Bob", &busy_keys(1)).await;
    ada.delete("api/player").await.assert_ok();
    let board = bob.board("dash").await;
    assert_eq!(
        (names(&board), board.entries[0].rank, board.total),
        (vec!["Bob"], 1, 1)
    );
    assert_eq!(stored_runs(&server).await, 1);
    assert_eq!(ada.get("api/player").await.status, 404);
}

#[tokio::test]
async fn the_pages_header_works_beside_a_proxys_password() {
    let server = dash_server();
    dash(&server.api().player(1), "Ada", &plain_keys(0)).await;
    let signed_in = server.api().with("authorization", "Basic YWRhOm9wZW4=");
    assert!(!signed_in.board("dash").await.entries[0].you);
    assert!(
        signed_in
            .with(PLAYER_HEADER, &secret(1))
            .board("dash")
            .await
            .entries[0]
            .you
    );
}

#[tokio::test]
async fn a_name_for_new_players_renames_nobody() {
    let server = dash_server();
    let ada = server.api().player(1);
    let run = json!({"level": "dash", "name_if_new": "Ada", "keys": plain_keys(0)});
    assert_eq!(
        ada.post("api/runs", run.clone()).await.json::<Saved>().name,
        "Ada"
    );
    ada.put("api/player", json!({"name": "Lovelace"}))
        .await
        .assert_ok();

    assert_eq!(
        ada.post("api/runs", run).await.json::<Saved>().name,
        "Lovelace"
    );
    let level = json!({"text": flat("Mine", 30), "name_if_new": "Ada"});
    assert_eq!(
        ada.post("api/levels", level)
            .await
            .json::<PublishedLevel>()
            .author,
        "Lovelace"
    );
    assert_eq!(
        ada.post("api/player", json!({"name": "Ada"}))
            .await
            .json::<Player>()
            .name,
        "Lovelace"
    );
}

#[tokio::test]
async fn a_recovery_code_can_work_before_any_run() {
    let server = dash_server();
    let ada = server.api().player(1);
    ada.put("api/player", json!({"name": "Ada"}))
        .await
        .assert_ok();
    assert_eq!(ada.get("api/player").await.status, 404);
    (ada.post("api/runs", json!({"level": "dash", "keys": "700 R"}))
        .await)
        .assert_refused(410, "needs a `name`");
    ada.post("api/player", json!({"name": "Ada"}))
        .await
        .assert_ok();
    assert_eq!(ada.get("api/player").await.json::<Player>().name, "Ada");
}

#[tokio::test]
async fn a_deleted_player_comes_back_only_by_asking_to() {
    let server = dash_server();
    let ada = server.api().player(1);
    let is_deleted = async || {
        serde_json::from_slice::<Failure>(&ada.get("api/player").await.body)
            .unwrap()
            .deleted
    };
    assert!(!is_deleted().await);
    let run = json!({"level": "dash", "name_if_new": "Ada", "keys": plain_keys(0)});
    ada.post("api/runs", run.clone()).await.assert_ok();
    for _ in 0..2 {
        ada.delete("api/player").await.assert_ok();
    }

    (ada.post("api/runs", run.clone()).await).assert_refused(410, "deleted");
    let level = json!({"text": flat("Mine", 30), "name_if_new": "Ada"});
    (ada.post("api/levels", level).await).assert_refused(410, "deleted");
    ada.put("api/player", json!({"name": "Ada"}))
        .await
        .assert_ok();
    assert!(is_deleted().await);

    ada.post("api/player", json!({"name": "Ada"}))
        .await
        .assert_ok();
    ada.post("api/runs", run).await.assert_ok();
    ada.delete("api/player").await.assert_ok();
    assert_eq!(dash(&ada, "Script", &plain_keys(0)).await.name, "Script");
}

#[tokio::test]
async fn a_player_lists_their_bests_on_todays_courses() {
    let mut server = dash_server();
    let ada = server.api().player(1);
    let level: PublishedLevel = server
        .api()
        .player(2)
        .post("api/levels", json!({"text": flat("His", 30)}))
        .await
        .json();
    let mut saved = Vec::new();
    for (board, keys) in [
        ("dash", "700 R"),
        (&level.id, "700 R"),
        ("daily-20000", "5000 -"),
    ] {
        let run = ada
            .post_run(board, "Ada", keys)
            .await
            .json::<Saved>()
            .run
            .unwrap();
        saved.insert(0, (board.to_owned(), run));
    }
    let shared = json!({"level": "dash", "keys": plain_keys(9), "share": true});
    ada.post("api/runs", shared).await.assert_ok();
    let bests = async |server: &flagrush_tests::server::Server| -> Vec<_> {
        let PlayerBests { bests } = server.api().player(1).get("api/player/bests").await.json();
        bests
            .into_iter()
            .map(|best| (best.board, best.run))
            .collect()
    };
    assert_eq!(bests(&server).await, saved);

    server.write_level("dash", flat("Dash", 21));
    server.restart();
    assert_eq!(bests(&server).await, saved[..2]);
}

#[tokio::test]
async fn names_stay_text_in_any_script() {
    let server = dash_server();
    let family = "👨\u{200d}👩\u{200d}👧\u{200d}👦";
    let cases = [
        ("<b>&amp;'\"; --", "<b>&amp;'\"; --"),
        ("  Zoe\u{308} \t\r\n Q ", "Zoë Q"),
        ("\u{202e}evil\u{2066}\u{0}\u{1b}", "evil"),
        ("می\u{200c}خواهم", "می\u{200c}خواهم"),
        ("山田 太郎", "山田 太郎"),
        ("\u{301}\u{301}bare", "bare"),
        (family, family),
    ];
    for (player, (typed, _)) in (0..).zip(cases) {
        dash(&server.api().player(player), typed, &plain_keys(player)).await;
    }
    assert_eq!(
        names(&server.api().board("dash").await),
        cases.map(|(_, shown)| shown)
    );

    let ada = server.api().player(99);
    for blank in [
        "",
        " \n",
        "\u{3164}\u{2800}",
        "\u{200d}\u{fe0f}",
        "\u{202e}",
    ] {
        ada.post_run("dash", blank, &plain_keys(0))
            .await
            .assert_refused(422, "visible");
    }
    for long in ["x".repeat(21), "x".repeat(100_000)] {
        ada.put("api/player", json!({"name": long}))
            .await
            .assert_refused(422, "at most 20");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_text_gives_a_short_visible_name_on_one_line(
        typed in "(\\PC|\\pC|\\pM|\\pZ|[\u{200b}-\u{202e}\u{2060}-\u{206f}]){0,60}",
    ) {
        let name = Name::lossy(&typed);
        let name = name.as_str();
        prop_assert!(!name.trim().is_empty() && name.len() <= flagrush_shared::name::MAX_BYTES);
        let disturbs = |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        prop_assert!(!name.contains(disturbs));
        prop_assert!(Name::parse(name).is_ok());
    }
}
