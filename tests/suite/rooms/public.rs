//! Race now.

use flagrush_shared::{
    level::Catalog,
    protocol::{RoomCode, api::ServerInfo},
    room::limits::PUBLIC_SEATS,
    track::TrackId,
};
use flagrush_tests::{
    browser::Browser,
    racer::Racer,
    server::{Server, courses, eventually},
};

async fn racing(server: &Server) -> Option<u32> {
    server
        .api()
        .get("api/server")
        .await
        .json::<ServerInfo>()
        .racing
}

async fn rivals(player: &Browser) -> Vec<String> {
    let state = player
        .wait_for_state("state.screen === 'race' && state.tick > 0")
        .await;
    state.rivals.into_iter().map(|rival| rival.name).collect()
}

#[tokio::test]
async fn two_strangers_meet_in_one_race_with_a_ghost_and_bots() {
    let (ada, bo) = (Browser::start().await, Browser::start().await);
    let server = Server::start();
    // Whichever course comes up, Cy has a time on it.
    let catalog = Catalog::built_in();
    let levels = catalog
        .entries()
        .iter()
        .filter(|it| it.level.boss.is_none());
    for entry in levels
        .cloned()
        .chain([TrackId::of_day(courses::today().await).entry()])
    {
        let keys = courses::played_keys(&entry, 1).to_string();
        server
            .api()
            .player(3)
            .post_run(&entry.id, "Cy", &keys)
            .await
            .assert_ok();
    }
    ada.goto(&server.url("")).await;
    ada.click("Race now").await;
    ada.wait_for_screen("race").await;
    bo.goto(&server.url("")).await;
    bo.wait_for_text("1 racing").await;
    bo.click("Race now").await;
    let (of_ada, of_bo) = (rivals(&ada).await, rivals(&bo).await);
    assert_eq!(racing(&server).await, Some(2));
    assert!(
        of_ada.contains(&"Cy".into()) && of_bo.contains(&"Cy".into()),
        "{of_ada:?} {of_bo:?}"
    );
    ada.click("Pause").await;
    let count =
        |label| format!("document.querySelectorAll('.drawer .roster [aria-label={label}]').length");
    ada.wait_for(&format!(
        "{} === 1 && {} >= 5 && {} === 0",
        count("Ghost"),
        count("Bot"),
        count("Host")
    ))
    .await;

    bo.refresh().await;
    assert!(rivals(&bo).await.len() >= 7);
    assert_eq!(bo.address().await, "race");
    drop((ada, bo));
    eventually("an empty room", async || racing(&server).await == Some(0)).await;
}

#[tokio::test]
async fn a_second_room_opens_when_the_first_is_full_and_the_operator_can_have_none() {
    let player = Browser::start().await;
    let mut server = Server::start();
    let (first, mut crowd) = (RoomCode::public_rooms().next().unwrap(), Vec::new());
    for player in 0..PUBLIC_SEATS as u32 {
        crowd.push(Racer::enter(server.port(), first, player).await);
    }
    player.goto(&server.url("#race")).await;
    assert_eq!(rivals(&player).await.len(), 7);
    assert_eq!(player.address().await, "room/RACEC");

    server.set_args(&["--no-public-race"]);
    server.restart();
    assert!(
        Racer::enter(server.port(), first, 1)
            .await
            .session
            .refusal
            .is_some()
    );
    player.client.goto("about:blank").await.unwrap();
    player.goto(&server.url("#race")).await;
    assert_eq!(
        (rivals(&player).await.len(), racing(&server).await),
        (7, None)
    );
}
