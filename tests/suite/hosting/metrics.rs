//! Who may read `metrics`.

use flagrush_tests::server::Server;

use super::exchange;

#[tokio::test]
async fn metrics_stay_on_this_machine() {
    let mut server = Server::start();
    let api = server.api();
    api.get("metrics").await.assert_ok();
    for (name, value) in [
        ("x-forwarded-for", "127.0.0.1"),
        ("via", "1.1 Caddy"),
        ("host", "game.example"),
    ] {
        (api.with(name, value).get("metrics").await).assert_refused(404, "--metrics-from");
    }
    let bare_nginx = b"GET /metrics HTTP/1.0\r\nhost: 127.0.0.1\r\n\r\n";
    assert!(exchange(&server, bare_nginx).await.contains(" 404 "));

    server.set_args(&["--public-url", "https://tunnel.example"]);
    server.restart();
    assert_eq!(server.api().get("metrics").await.status, 404);
}

#[tokio::test]
async fn the_operator_can_name_who_else_may_read_them() {
    let flags = [
        "--trusted-proxy",
        "127.0.0.1",
        "--metrics-from",
        "192.0.2.0/24",
    ];
    let server = Server::builder().args(&flags).start();
    for (address, status) in [
        ("192.0.2.9", 200),
        ("198.51.100.7", 404),
        ("192.0.2.9, 198.51.100.7", 404),
    ] {
        let reply = server
            .api()
            .with("x-forwarded-for", address)
            .get("metrics")
            .await;
        assert_eq!(reply.status, status, "{address}");
    }
}

#[tokio::test]
async fn naming_this_machine_lets_in_nobody_behind_a_proxy_on_it() {
    let flags = [
        "--public-url",
        "https://tunnel.example",
        "--metrics-from",
        "127.0.0.1",
    ];
    let server = Server::builder().args(&flags).start();
    server.api().get("metrics").await.assert_ok();
    let proxied = server.api().with("x-forwarded-for", "198.51.100.7");
    assert_eq!(proxied.get("metrics").await.status, 404);
}
