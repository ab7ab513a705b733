//! Posting through trouble: busy servers, a locked database and a proxy's password.

use flagrush_tests::proxy::Nginx;

use super::*;

#[tokio::test]
async fn probes_and_uploads_wait_for_as_long_as_retry_after_says() {
    const BUSY_ONCE: &str = "(method, path, send) => {
        const times = ((window.times ??= {})[path] ??= []);
        if (times.push(performance.now()) > 1 || !['server', 'runs'].includes(path)) return send();
        const body = path === 'runs' ? '{\"error\":\"too many requests\"}' : '<h1>Maintenance</h1>';
        return new Response(body, { status: 503, headers: { 'Retry-After': '3' } });
    }";
    let (browser, server) = (Browser::start().await, dash_server());
    intercept_requests(&browser, BUSY_ONCE).await;
    browser.goto(&server.url("")).await;
    browser.wait_for("times.server.length > 1").await;
    learn_that_names_are_public(&browser, &server).await;
    run_trial(&browser, &server, "dash", &dash_keys(5)).await;
    browser.wait_for_text("Saved: 1st of 1").await;
    for path in ["server", "runs"] {
        let waited_ms = browser
            .eval(&format!("times.{path}[1] - times.{path}[0]"))
            .await;
        assert!(waited_ms.as_f64().unwrap() >= 2990.0, "{path}: {waited_ms}");
    }
}

#[tokio::test]
async fn a_locked_database_is_named_and_is_not_taken_for_being_offline() {
    let server = dash_server();
    let browser = device_of(&server, 1, "Ada").await;
    let mut lock = server.sql().await;
    sqlx::query("BEGIN IMMEDIATE")
        .execute(&mut lock)
        .await
        .unwrap();
    run_trial(&browser, &server, "dash", &dash_keys(5)).await;
    let outcome =
        "document.querySelector('.posting')?.textContent.match(/delayed.*|Waiting.*/)?.[0]";
    let outcome = browser.wait_for(outcome).await;
    assert!(outcome.as_str().unwrap().contains("locked"), "{outcome}");
    sqlx::query("ROLLBACK").execute(&mut lock).await.unwrap();
    browser.wait_for_text("Saved: 1st of 1").await;
}

#[tokio::test]
async fn runs_are_posted_behind_a_proxy_that_asks_for_a_password() {
    let (browser, server) = (Browser::start().await, dash_server());
    let nginx = Nginx::with_password(&server);
    let signed_in = nginx.url("").replace("://", "://ada:open@");
    browser.goto(&format!("{signed_in}#trial/dash")).await;
    browser.wait_for_screen("trial").await;
    browser.play(&dash_keys(5)).await;
    browser.click("Post").await;
    browser.click("Watch").await;
    browser.click("Share").await;
    let link = browser.string("probe.control('Link to watch').value").await;
    assert!(link.starts_with(&nginx.url("#replay/")), "{link}");
    browser.goto(&nginx.url("#scores/dash")).await;
    expect_column(&browser, ".own .rank-plate", &["1"]).await;
}
