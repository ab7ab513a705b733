//! The lobby does what it says.

use flagrush_shared::protocol::{ClientMessage, Intent, Refusal};
use flagrush_tests::{
    browser::Browser,
    racer::Racer,
    server::{Server, courses},
};
use serde_json::{Value, json};

use super::{choose_course, code_in, dash, get_ready, open_room, wait_for_row, with_dash};

#[tokio::test]
async fn a_removal_that_is_confirmed_late_hits_the_player_who_was_named() {
    let ada = Browser::start().await;
    let server = Server::start();
    let code = code_in(&open_room(&ada, &server.url(""), "Ada").await);
    let mut named = Racer::enter(server.port(), code, 1).await;
    ada.click("Settings").await;
    ada.click("Remove Racer 1").await;
    named.send(ClientMessage::Leave).await;
    named.wait_until(|session| session.refusal.is_some()).await;
    let mut newcomer = Racer::enter(server.port(), code, 2).await;
    wait_for_row(&ada, ".roster", &["Racer 2"]).await;
    ada.click("Remove").await;
    // The room takes a page's messages in order, so the removal has been dealt with after this.
    ada.click("Ready").await;
    (newcomer.wait_until(|session| session.view.members[0].ready)).await;
    assert_eq!(newcomer.session.refusal, None);

    let mut back = Racer::new(server.port(), code, Intent::Join, 1);
    back.wait_until(|it| it.refusal == Some(Refusal::Kicked))
        .await;
}

#[tokio::test]
async fn a_name_that_is_refused_changes_nowhere() {
    let ada = Browser::start().await;
    let server = with_dash().start();
    open_room(&ada, &server.url(""), "Ada").await;
    ada.click("Settings").await;
    ada.fill("Name", "Augusta Ada King of Lovelace").await;
    ada.wait_for_text("20 characters").await;
    assert!(!ada.text(".roster").await.contains("Augusta"));
    ada.click("Done").await;
    choose_course(&ada, "Dash").await;
    get_ready(&ada, &dash(0)).await;
    ada.wait_for_text("Saved").await;
    assert_eq!(ada.text(".race-table .name").await, "Ada");
    assert_eq!(server.api().board("dash").await.entries[0].name, "Ada");
}

async fn publish(server: &Server, name: &str, columns: usize) -> String {
    let level = json!({"text": courses::flat(name, columns), "name": "Cy"});
    let published = server.api().player(1).post("api/levels", level).await;
    published.json::<Value>()["id"].as_str().unwrap().to_owned()
}

#[tokio::test]
async fn a_level_that_is_removed_is_replaced_and_no_finish_on_it_is_refused() {
    let ada = Browser::start().await;
    let server = Server::start();
    let (first, second) = (
        publish(&server, "One", 16).await,
        publish(&server, "Two", 17).await,
    );
    ada.goto(&server.url(&format!("#room/new/{first}"))).await;
    ada.wait_for_text("One race").await;
    server.admin(&["remove-level", &first]);
    ada.wait_for_text("not on this server any more").await;

    choose_course(&ada, "Two").await;
    ada.wait_for("!probe.shows('not on this server')").await;
    get_ready(&ada, &dash(0)).await;
    ada.wait_for_screen("race").await;
    server.admin(&["remove-level", &second]);
    ada.wait_for_text("This level has been removed").await;
    assert!(!ada.shows("Try again").await);
    ada.click("Ready").await;
    ada.wait_for_text("In place of a level").await;
}
