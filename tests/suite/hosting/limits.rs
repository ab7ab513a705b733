//! Past a limit comes a quick, clear refusal, and nobody else notices.

use flagrush::limits;
use flagrush_tests::server::{Server, eventually};
use reqwest::Method;

use super::{behind_a_proxy, connect, exchange};

#[tokio::test]
async fn an_oversized_request_is_refused_before_it_is_read() {
    let server = Server::start();
    let secret = flagrush_tests::server::secret(1);
    let head = format!(
        "POST /api/runs HTTP/1.1\r\nhost: x\r\nconnection: close\r\nauthorization: Bearer {secret}\r\n"
    );
    let answer = exchange(
        &server,
        format!("{head}content-length: {}\r\n\r\n", limits::BODY_BYTES + 1).as_bytes(),
    )
    .await;
    assert!(
        answer.starts_with("HTTP/1.1 413") && answer.contains("up to 2 MiB"),
        "{answer}"
    );

    let padding = "x".repeat(limits::HEADER_BYTES);
    let answer = exchange(
        &server,
        format!("{head}padding: {padding}\r\n\r\n").as_bytes(),
    )
    .await;
    assert!(answer.starts_with("HTTP/1.1 431"), "{answer}");
    let long_text = format!("api/qr?text={}", "x".repeat(limits::QR_TEXT_BYTES + 1));
    server
        .api()
        .get(&long_text)
        .await
        .assert_refused(400, "up to 512 bytes");
}

#[tokio::test]
async fn one_player_is_slowed_and_the_next_at_that_address_is_not() {
    let server = Server::start();
    let eager = server.api().player(1);
    let mut allowed = 0;
    let refusal = loop {
        let reply = eager.delete("api/levels/none").await;
        if reply.status != 404 {
            break reply;
        }
        allowed += 1;
        assert!(allowed < 10 * limits::WRITES_PER_PLAYER.burst, "no refusal");
    };
    refusal.assert_refused(429, "try again in");
    assert!(allowed >= limits::WRITES_PER_PLAYER.burst);
    assert_eq!(
        server
            .api()
            .player(2)
            .delete("api/levels/none")
            .await
            .status,
        404
    );
}

#[tokio::test]
async fn an_address_that_is_out_of_changes_can_still_read() {
    let server = behind_a_proxy();
    let [eager, other] =
        ["192.0.2.1", "192.0.2.2"].map(|it| server.api().with("x-forwarded-for", it));
    let mut allowed = 0;
    let refusal = loop {
        let reply = eager.send(Method::POST, "healthz", "").await;
        if reply.status != 405 {
            break reply;
        }
        allowed += 1;
        assert!(
            allowed < 10 * limits::WRITES_PER_ADDRESS.burst,
            "no refusal"
        );
    };
    refusal.assert_refused(429, "too many changes from one address");
    assert!(allowed >= limits::WRITES_PER_ADDRESS.burst);
    eager.get("healthz").await.assert_ok();
    assert_eq!(other.send(Method::POST, "healthz", "").await.status, 405);
}

#[tokio::test]
#[ignore = "long"]
async fn silent_and_trickling_connections_are_closed() {
    let server = Server::start();
    let secret = flagrush_tests::server::secret(1);
    let unfinished_body = format!(
        "POST /api/runs HTTP/1.1\r\nhost: x\r\nauthorization: Bearer {secret}\r\ncontent-length: 9\r\n\r\n{{"
    );
    let (silent, half_a_head, half_a_body) = tokio::join!(
        exchange(&server, b""),
        exchange(&server, b"GET / HTTP/1.1\r\nhost"),
        exchange(&server, unfinished_body.as_bytes()),
    );
    assert!(!silent.contains("200") && !half_a_head.contains("200"));
    assert!(half_a_body.starts_with("HTTP/1.1 408"), "{half_a_body}");
}

#[tokio::test]
#[ignore = "long"]
async fn connections_past_the_limit_are_turned_away_until_others_close() {
    flagrush_tests::server::allow_many_sockets();
    let server = Server::start();
    let mut held = Vec::new();
    for _ in 0..limits::CONNECTIONS {
        held.push(connect(&server).await);
    }
    assert!(
        exchange(&server, b"")
            .await
            .contains("too many connections")
    );

    drop(held);
    eventually("a free connection", async || {
        exchange(&server, b"GET /healthz HTTP/1.0\r\n\r\n")
            .await
            .contains("200 OK")
    })
    .await;
}
