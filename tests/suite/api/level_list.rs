//! Searching and sorting the published levels.

use flagrush_shared::{
    level::Catalog,
    protocol::api::{LevelList, PublishedLevel},
};
use flagrush_tests::server::{
    Server,
    courses::{flat, plain_keys, played_keys},
};
use serde_json::json;

async fn publish(server: &Server, author: u32, name: &str, text: &str, keys: &str) -> String {
    let level = json!({ "text": text, "keys": keys, "name": name });
    let api = server.api().player(author);
    api.post("api/levels", level)
        .await
        .json::<PublishedLevel>()
        .id
}

async fn list(server: &Server, query: &str) -> LevelList {
    let path = format!("api/levels?{query}");
    server.api().get(&path).await.json()
}

#[tokio::test]
async fn a_search_matches_names_and_authors_in_either_case_and_takes_wildcards_literally() {
    let server = Server::start();
    let levels = [("Ada", "Été bleu"), ("Bo", "100% [*]"), ("Bleuet", "Cave")];
    for (index, (author, name)) in levels.into_iter().enumerate() {
        let text = flat(name, 20 + index);
        publish(&server, index as u32 + 1, author, &text, &plain_keys(0)).await;
    }
    for (search, expected) in [
        ("éTÉ", &["Été bleu"][..]),
        ("+BLEU+", &["Cave", "Été bleu"]),
        ("[*]", &["100% [*]"]),
        ("%25", &["100% [*]"]),
        ("?", &[]),
        ("", &["Cave", "100% [*]", "Été bleu"]),
    ] {
        let found = list(&server, &format!("search={search}")).await;
        let names: Vec<_> = found.levels.iter().map(|level| &level.name).collect();
        assert_eq!(names, expected, "{search}");
        assert_eq!(found.total as usize, expected.len(), "{search}");
    }
    let too_long = format!("api/levels?search={}", "x".repeat(61));
    let api = server.api();
    api.get(&too_long)
        .await
        .assert_refused(400, "60 characters");
    api.get("api/levels?sort=best")
        .await
        .assert_refused(400, "finishers");
}

#[tokio::test]
async fn levels_sort_by_their_finishers_and_a_copy_of_a_built_in_one_has_none() {
    let server = Server::start();
    for (index, (name, finishers)) in [("Two", 2), ("None", 0), ("One", 1)]
        .into_iter()
        .enumerate()
    {
        let id = publish(&server, 9, "Ada", &flat(name, 20 + index), &plain_keys(0)).await;
        for (player, wait) in (0..finishers).flat_map(|player| [(player, 9), (player, 3)]) {
            let api = server.api().player(player);
            api.post_run(&id, "Bo", &plain_keys(wait)).await.assert_ok();
        }
    }
    let entry = Catalog::built_in().get("1-1").cloned().unwrap();
    let keys = played_keys(&entry, 1).to_string();
    let ada = server.api().player(9);
    ada.post_run("1-1", "Ada", &keys).await.assert_ok();
    publish(&server, 9, "Ada", &entry.level.to_text(), &keys).await;

    let sorted = list(&server, "sort=finishers&limit=3").await.levels;
    let rows: Vec<_> = sorted
        .iter()
        .map(|level| (&*level.name, level.finishers))
        .collect();
    assert_eq!(rows, [("Two", 2), ("One", 1), ("Overworld", 0)]);
    let rest = list(&server, "sort=finishers&offset=3").await;
    assert_eq!((&*rest.levels[0].name, rest.total), ("None", 4));
}
