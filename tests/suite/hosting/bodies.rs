//! Large requests cannot use up the server's memory or disk, nor shut out other people's.

use flagrush::limits::{BODY_BYTES, LARGE_BODIES_BYTES, SMALL_BODY_BYTES, UPLOAD_KIB_PER_ADDRESS};
use flagrush_tests::server::{Reply, Server, eventually, secret};
use reqwest::Method;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};

use super::{behind_a_proxy, connect, exchange};

const LARGEST_AT_ONCE: usize = LARGE_BODIES_BYTES / BODY_BYTES;

fn address(host: usize) -> String {
    format!("192.0.2.{host}")
}

/// Sends a body that is no JSON, which the server says only once it has read all of it.
async fn upload(server: &Server, host: usize, bytes: usize) -> Reply {
    let api = (server.api().player(1)).with("x-forwarded-for", &address(host));
    api.send(Method::POST, "api/runs", vec![b'x'; bytes]).await
}

fn head(host: usize, headers: &str) -> String {
    let (secret, address) = (secret(2), address(host));
    format!(
        "POST /api/runs HTTP/1.1\r\nhost: x\r\nconnection: close\r\nx-forwarded-for: {address}\r\n\
         authorization: Bearer {secret}\r\n{headers}\r\n\r\n"
    )
}

/// Announces the largest body, and once the server is reading it, sends only `bytes` of it.
async fn stall(server: &Server, host: usize, bytes: usize) -> TcpStream {
    let mut stream = connect(server).await;
    let head = head(
        host,
        &format!("content-length: {BODY_BYTES}\r\nexpect: 100-continue"),
    );
    stream.write_all(head.as_bytes()).await.unwrap();
    let mut status = [0; 12];
    stream.read_exact(&mut status).await.unwrap();
    assert_eq!(&status, b"HTTP/1.1 100");
    stream.write_all(&vec![b'x'; bytes]).await.unwrap();
    stream
}

#[tokio::test]
async fn one_address_cannot_upload_without_end() {
    let server = behind_a_proxy();
    let burst = (UPLOAD_KIB_PER_ADDRESS.burst as usize) << 10;
    for _ in 1..burst / BODY_BYTES {
        upload(&server, 1, BODY_BYTES)
            .await
            .assert_refused(400, "JSON");
    }
    upload(&server, 1, BODY_BYTES).await;
    upload(&server, 1, BODY_BYTES)
        .await
        .assert_refused(429, "too many bytes");
    let answer = upload_in_a_chunk(&server, 1, BODY_BYTES).await;
    assert!(answer.contains("too many bytes"), "{answer}");
    upload(&server, 2, BODY_BYTES)
        .await
        .assert_refused(400, "JSON");
}

async fn upload_in_a_chunk(server: &Server, host: usize, bytes: usize) -> String {
    let (head, body) = (head(host, "transfer-encoding: chunked"), "x".repeat(bytes));
    exchange(
        server,
        format!("{head}{bytes:x}\r\n{body}\r\n0\r\n\r\n").as_bytes(),
    )
    .await
}

#[tokio::test]
async fn a_body_that_does_not_announce_its_size_has_the_same_limit() {
    let server = behind_a_proxy();
    for (bytes, status) in [
        (BODY_BYTES, "HTTP/1.1 400"),
        (BODY_BYTES + 1, "HTTP/1.1 413"),
    ] {
        let answer = upload_in_a_chunk(&server, 1, bytes).await;
        assert!(answer.starts_with(status), "{answer}");
    }
}

#[tokio::test]
async fn bodies_that_are_announced_and_never_sent_shut_nobody_out() {
    let server = behind_a_proxy();
    let mut stalled = Vec::new();
    for host in 1..=LARGEST_AT_ONCE + 1 {
        stalled.push(stall(&server, host, 0).await);
    }
    upload(&server, 0, BODY_BYTES)
        .await
        .assert_refused(400, "JSON");
}

#[tokio::test]
async fn large_bodies_share_a_budget_that_small_ones_do_not_need() {
    let server = behind_a_proxy();
    let mut stalled = Vec::new();
    // The kernel may still hold a body that has been sent, so a probe can come before it.
    let refusal = loop {
        assert!(stalled.len() < 2 * LARGEST_AT_ONCE, "no refusal");
        stalled.push(stall(&server, stalled.len(), BODY_BYTES - 1).await);
        if stalled.len() >= LARGEST_AT_ONCE {
            let probe = upload(&server, 100 + stalled.len(), BODY_BYTES).await;
            if probe.status != 400 {
                break probe;
            }
        }
    };
    refusal.assert_refused(503, "too many large requests");
    upload(&server, 0, SMALL_BODY_BYTES)
        .await
        .assert_refused(400, "JSON");

    drop(stalled);
    eventually("the budget", async || {
        upload(&server, 0, BODY_BYTES).await.status != 503
    })
    .await;
    upload(&server, 1, BODY_BYTES)
        .await
        .assert_refused(400, "JSON");
}
