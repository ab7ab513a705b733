//! Behind a proxy: whom the server believes, and what reaches it through a real nginx.

use flagrush::{limits, visitor::ProxyConfig};
use flagrush_tests::{
    proxy::Nginx,
    server::{Api, Server, allow_many_sockets, courses::flat},
};
use reqwest::header::HeaderMap;
use serde_json::json;
use tokio::io::{AsyncReadExt, AsyncWriteExt};

use super::{behind_a_proxy, connect};

fn headers(lines: &[(&'static str, &str)]) -> HeaderMap {
    lines
        .iter()
        .map(|(name, value)| (name.parse().unwrap(), value.parse().unwrap()))
        .collect()
}

fn proxy_config() -> ProxyConfig {
    ProxyConfig {
        public_url: Some("https://play.example/flagrush/".parse().unwrap()),
        trusted_proxies: vec!["10.0.0.0/8".parse().unwrap()],
    }
}

#[test]
fn forwarded_addresses_count_only_as_far_as_proxies_are_trusted() {
    for (peer, forwarded, expected) in [
        ("192.0.2.1", "198.51.100.7", "192.0.2.1"),
        ("10.0.0.1", "198.51.100.7", "198.51.100.7"),
        (
            "10.0.0.1",
            "203.0.113.9, 198.51.100.7:4000, 10.0.0.2",
            "198.51.100.7",
        ),
        ("10.0.0.1", "203.0.113.9, unknown", "10.0.0.1"),
        ("10.0.0.1", "2001:db8:1:2:3:4:5:6", "2001:db8:1:2::"),
        ("10.0.0.1", "::ffff:198.51.100.7", "198.51.100.7"),
    ] {
        let visitor = proxy_config().visitor(
            peer.parse().unwrap(),
            &headers(&[("x-forwarded-for", forwarded)]),
        );
        assert_eq!(visitor.address.to_string(), expected, "{forwarded}");
    }
}

#[test]
fn an_origin_is_ours_if_it_is_the_host_asked_for_or_the_public_url() {
    for (host, origin, is_foreign) in [
        ("192.0.2.1:8080", "http://192.0.2.1:8080", false),
        ("[2001:db8::1]:8080", "http://[2001:db8::1]:8080", false),
        ("Game.example", "https://game.example", false),
        ("127.0.0.1:8080", "https://play.example", false),
        ("127.0.0.1:8080", "http://127.0.0.1:3000", true),
        ("game.example", "https://game.example.other.example", true),
        ("game.example", "null", true),
    ] {
        let visitor = proxy_config().visitor(
            [192, 0, 2, 9].into(),
            &headers(&[("host", host), ("origin", origin)]),
        );
        assert_eq!(visitor.cross_origin, is_foreign, "{origin} at {host}");
    }
}

/// Whether a flood that claims a new address for each request is held to one address's rate.
async fn forgers_are_limited(api: &Api) -> bool {
    for number in 0..limits::PUBLICATIONS_PER_ADDRESS.burst + 20 {
        let forger = api
            .player(number)
            .with("x-forwarded-for", &format!("2001:db8:{number:x}::1"));
        if forger.post("api/levels", json!({})).await.status == 429 {
            return true;
        }
    }
    false
}

#[tokio::test]
async fn a_forged_header_escapes_no_limit() {
    assert!(forgers_are_limited(&Server::start().api()).await);

    let server = Server::builder()
        .args(&["--trusted-proxy", "127.0.0.1"])
        .start();
    assert!(!forgers_are_limited(&server.api()).await);
}

#[tokio::test]
async fn the_game_works_under_a_sub_path_of_nginx_which_hides_the_metrics() {
    let server = Server::builder().level("dash", flat("Dash", 20)).start();
    let nginx = Nginx::start(&server, false);
    let api = Api::new(nginx.url("")).player(1);
    let page = api.get("").await.text();
    assert!(page.contains("<title>Flagrush") && !page.contains("=\"/"));
    let padded = "\n".repeat(500_000) + "700 R";
    api.post_run("dash", "Ada", &padded).await.assert_ok();
    assert_eq!(api.board("dash").await.total, 1);

    assert_eq!(api.get("metrics").await.status, 404);
    let metrics = server.api().get("metrics").await.text();
    assert!(
        metrics.contains("flagrush_database_write_seconds_count 1"),
        "{metrics}"
    );
}

#[tokio::test]
async fn one_address_has_only_its_share_of_a_trusted_proxys_connections() {
    allow_many_sockets();
    let server = behind_a_proxy();
    let mut held = Vec::new();
    for _ in 0..limits::CONNECTIONS_PER_ADDRESS {
        let mut stream = connect(&server).await;
        // A body that never comes keeps the connection busy. The answer shows that it is counted.
        let request = format!(
            "PUT /api/player HTTP/1.1\r\nhost: x\r\nx-forwarded-for: 192.0.2.1\r\nflagrush-player: {:032x}\r\n\
             expect: 100-continue\r\ncontent-length: 9\r\n\r\n",
            held.len()
        );
        stream.write_all(request.as_bytes()).await.unwrap();
        let mut status = [0; 12];
        stream.read_exact(&mut status).await.unwrap();
        assert_eq!(&status, b"HTTP/1.1 100");
        held.push(stream);
    }
    let from = async |address| {
        server
            .api()
            .with("x-forwarded-for", address)
            .get("healthz")
            .await
    };
    from("192.0.2.1")
        .await
        .assert_refused(503, "connections from one address");
    from("192.0.2.2").await.assert_ok();
}
