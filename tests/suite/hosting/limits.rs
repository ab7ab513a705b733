//! Past a limit comes a quick, clear refusal, and nobody else notices.

use std::net::Ipv4Addr;

use flagrush::{limits, rooms::limits as rooms};
use flagrush_shared::{protocol::time::SECOND, room::limits as room};
use flagrush_tests::server::Server;
use reqwest::Method;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};

/// Sends bytes, and reads until the server closes the connection.
async fn exchange(server: &Server, request: &[u8]) -> String {
    let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, server.port()))
        .await
        .unwrap();
    stream.write_all(request).await.unwrap();
    let mut answer = Vec::new();
    // A server that closes on unread bytes resets the connection, after its answer.
    _ = stream.read_to_end(&mut answer).await;
    String::from_utf8_lossy(&answer).into_owned()
}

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
async fn one_address_cannot_upload_without_end() {
    let server = Server::builder()
        .args(&["--trusted-proxy", "127.0.0.1"])
        .start();
    let upload = async |address| {
        let api = server.api().player(1).with("x-forwarded-for", address);
        api.send(Method::POST, "api/runs", vec![b'x'; limits::BODY_BYTES])
            .await
    };
    let burst = (limits::UPLOAD_KIB_PER_ADDRESS.burst as usize) << 10;
    for _ in 1..burst / limits::BODY_BYTES {
        upload("192.0.2.1").await.assert_refused(400, "JSON");
    }
    upload("192.0.2.1").await;
    upload("192.0.2.1")
        .await
        .assert_refused(429, "too many bytes");
    upload("192.0.2.2").await.assert_refused(400, "JSON");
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
        held.push(
            TcpStream::connect((Ipv4Addr::LOCALHOST, server.port()))
                .await
                .unwrap(),
        );
    }
    assert!(
        exchange(&server, b"")
            .await
            .contains("too many connections")
    );

    drop(held);
    while !exchange(&server, b"GET /healthz HTTP/1.0\r\n\r\n")
        .await
        .contains("200 OK")
    {}
}

#[test]
fn the_table_states_the_limits_in_force() {
    let table = include_str!("../../../docs/limits.md").replace(',', "");
    let row = |subject: &str, figure: String| {
        let line = table
            .lines()
            .find(|line| line.starts_with(&format!("| {subject}")));
        assert!(
            line.is_some_and(|line| line.contains(&figure)),
            "{subject}: {figure}"
        );
    };
    row(
        "Connections",
        format!(
            "{}; {} from",
            limits::CONNECTIONS,
            limits::CONNECTIONS_PER_ADDRESS
        ),
    );
    row("Request body", format!("{} MiB", limits::BODY_BYTES >> 20));
    row(
        "Name",
        format!(
            "{} characters and {} bytes",
            limits::NAME_GRAPHEMES,
            limits::NAME_BYTES
        ),
    );
    row(
        "Rooms",
        format!("{}; {} opened", rooms::ROOMS, rooms::ROOMS_PER_ADDRESS),
    );
    row(
        "Members",
        format!("{} of which {}", room::MAX_MEMBERS, room::MAX_BOTS),
    );
    row("Room codes", rooms::GUESSES_PER_ADDRESS.burst.to_string());
    row(
        "Message on",
        format!("{} KiB", flagrush_shared::protocol::MAX_REQUEST_BYTES >> 10),
    );
    row(
        "Messages on",
        format!(
            "{} then {}",
            rooms::MESSAGE_BURST / rooms::MESSAGE_COST,
            SECOND / rooms::MESSAGE_COST
        ),
    );
    row(
        "Socket that answers",
        format!("{} s", rooms::PONG_TIMEOUT / SECOND),
    );
    row("Seat", format!("{} s", room::SEAT_KEPT / SECOND));
    row(
        "Uploads",
        format!("{} MiB", limits::UPLOAD_KIB_PER_ADDRESS.burst >> 10),
    );
    row("Requests", limits::REQUESTS_PER_ADDRESS.burst.to_string());
    row(
        "Changes by a player",
        limits::WRITES_PER_PLAYER.burst.to_string(),
    );
    row(
        "Changes from an address",
        limits::WRITES_PER_ADDRESS.burst.to_string(),
    );
    row("Shared runs", limits::SHARED_RUNS_PER_PLAYER.to_string());
    row(
        "Unranked runs",
        limits::UNRANKED_RUNS_PER_PLAYER.to_string(),
    );
    row(
        "Published levels",
        format!("{} a player; {}", limits::LEVELS_PER_PLAYER, limits::LEVELS),
    );
    row(
        "Run length",
        flagrush_shared::keys::MAX_RUN_TICKS.to_string(),
    );
    row(
        "Level size",
        flagrush_shared::level::MAX_COLUMNS.to_string(),
    );
}
