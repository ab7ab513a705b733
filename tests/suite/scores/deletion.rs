//! "Delete me and my runs".

use super::*;

async fn delete(browser: &Browser, server: &Server) {
    browser.goto(&server.url("#profile")).await;
    browser.click("Delete me and my runs").await;
    browser.click("Delete").await;
}

#[tokio::test]
async fn a_deletion_whose_answer_is_lost_is_repeated_until_it_is_confirmed() {
    const LOSE_ANSWER: &str =
        "(method, path, send) => method === 'DELETE' && !sessionStorage.repaired
        ? send().then(() => new Response('Gateway Timeout', { status: 504 })) : send()";
    let (browser, server) = (Browser::start().await, dash_server());
    post_dash(&server, 1, "Ada", 5).await;
    intercept_requests(&browser, LOSE_ANSWER).await;
    visit_as(&browser, &server, 1, "Ada", "#profile").await;
    browser.click("Ask before posting").await;
    let campaign = json!({ "version": 1, "data": "mode: campaign\nlevel: 1-1\n\n1 R\n" });
    browser
        .run(&format!(
            "localStorage['flagrush.campaign-1'] = {}",
            json!(campaign.to_string())
        ))
        .await;

    delete(&browser, &server).await;
    browser
        .wait_for_text("has not confirmed the deletion")
        .await;
    browser.refresh().await;
    browser
        .wait_for_text("has not confirmed the deletion")
        .await;
    assert!(!browser.shows("Nothing was deleted").await);
    browser.run("sessionStorage.repaired = true").await;
    browser.wait_for_text("Deleted. You start afresh").await;

    assert!(names_on(&server, "dash").await.is_empty());
    browser
        .wait_for("probe.control('Ask before posting').checked")
        .await;
    let stored = browser.string("JSON.stringify(localStorage)").await;
    assert!(
        !["Ada", "campaign", &secret(1)]
            .iter()
            .any(|left| stored.contains(left)),
        "{stored}"
    );
}

#[tokio::test]
async fn a_second_device_asks_before_it_publishes_a_deleted_name_again() {
    let server = dash_server();
    post_dash(&server, 1, "Ada", 90).await;
    let (first, second) = (
        device_of(&server, 1, "Ada").await,
        device_of(&server, 1, "Ada").await,
    );
    delete(&first, &server).await;
    first.wait_for_text("Deleted. You start afresh").await;

    run_trial(&second, &server, "dash", &dash_keys(5)).await;
    second
        .wait_for_text("You were deleted from this server")
        .await;
    learn_that_names_are_public(&second, &server).await;
    second.refresh().await;
    run_trial(&second, &server, "dash", &dash_keys(9)).await;
    second
        .wait_for_text("You were deleted from this server")
        .await;
    assert!(names_on(&server, "dash").await.is_empty());

    second.click("Post").await;
    second.wait_for_text("Saved: 1st of 1").await;
    assert_eq!(names_on(&server, "dash").await, ["Ada"]);
}
