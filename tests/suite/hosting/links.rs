//! A link leads into the game however it was mangled, and has a picture.

use flagrush_tests::{
    browser::{Browser, Device},
    proxy::Nginx,
    server::{Api, Server},
};
use reqwest::redirect::Policy;
use url::Url;

/// Where a browser goes from `address`.
async fn destination(address: &str) -> String {
    let client = reqwest::Client::builder()
        .no_proxy()
        .redirect(Policy::none());
    let reply = client.build().unwrap().get(address).send().await.unwrap();
    assert!(reply.status().is_redirection(), "{address}");
    let location = reply.headers()["location"].to_str().unwrap();
    Url::parse(address).unwrap().join(location).unwrap().into()
}

#[tokio::test]
async fn an_escaped_hash_leads_to_its_address_at_the_root_and_under_a_sub_path() {
    let server = Server::builder()
        .args(&["--public-url", "https://example.org/games/flagrush/"])
        .start();
    let nginx = Nginx::start(&server, false);
    for home in [server.url(""), nginx.url("")] {
        for (mangled, address) in [
            ("%23room/BCDFG", "#room/BCDFG"),
            ("%23room%2FBCDFG", "#room/BCDFG"),
            ("%2523room%252FBCDFG", "#room/BCDFG"),
            ("%23room/BCDFG.?utm_source=x", "#room/BCDFG."),
            ("index.html%23replay/59d8/race", "#replay/59d8/race"),
            (
                "%23trial/gr%C3%B6%C3%9Fer%202",
                "#trial/gr%C3%B6%C3%9Fer%202",
            ),
            ("%23scores", "#scores"),
        ] {
            assert_eq!(
                destination(&format!("{home}{mangled}")).await,
                format!("{home}{address}")
            );
        }
    }

    let server = Server::start();
    let nginx = Nginx::start(&server, false);
    assert_eq!(
        destination(&nginx.url("%23room/BCDFG")).await,
        nginx.url("#room/BCDFG")
    );
}

#[tokio::test]
async fn a_browser_at_an_unknown_address_gets_a_way_in_and_a_script_gets_json() {
    let server = Server::start();
    let nginx = Nginx::start(&server, false);
    let browser = Api::new(nginx.url("")).with("accept", "text/html,*/*;q=0.8");
    for path in ["lobby", "room/BCDFG/", "rooms/BCDFG", "api/runs/%3Cb%3E"] {
        let page = browser.get(path).await;
        assert!(page.status >= 400 && page.header("content-type").starts_with("text/html"));
        let link = page
            .text()
            .split("href=\"")
            .nth(1)
            .unwrap()
            .split('"')
            .next()
            .unwrap()
            .to_owned();
        assert_eq!(
            Url::parse(&nginx.url(path))
                .unwrap()
                .join(&link)
                .unwrap()
                .as_str(),
            nginx.url("")
        );
    }
    server
        .api()
        .get("lobby")
        .await
        .assert_refused(404, "nothing");
}

#[tokio::test]
async fn the_page_names_its_preview_picture_in_full() {
    let mut server = Server::start();
    let picture = async |server: &Server| {
        let page = server.api().get("").await.text();
        page.split(r#"og:image" content=""#)
            .nth(1)
            .unwrap()
            .split('"')
            .next()
            .unwrap()
            .to_owned()
    };
    let path = picture(&server)
        .await
        .strip_prefix(&server.url(""))
        .unwrap()
        .to_owned();
    let file = server.api().get(&path).await;
    let png = png::Decoder::new(std::io::Cursor::new(file.body))
        .read_info()
        .unwrap();
    assert_eq!(png.info().size(), (1176, 618));

    server.set_args(&["--public-url", "https://example.org/play"]);
    server.restart();
    assert_eq!(
        picture(&server).await,
        format!("https://example.org/play/{path}")
    );
}

#[tokio::test]
async fn a_phone_gets_into_the_game_from_a_mangled_link_and_from_a_wrong_one() {
    let (browser, server) = (Browser::on(Device::SMALLEST_PHONE).await, Server::start());
    let nginx = Nginx::start(&server, false);
    browser.goto(&nginx.url("%23scores/1-2")).await;
    browser.wait_for_screen("scores").await;
    assert_eq!(
        browser.string("location.href").await,
        nginx.url("#scores/1-2")
    );

    browser
        .run(&format!("location = '{}'", nginx.url("room/")))
        .await;
    browser.wait_for_text("nothing at this address").await;
    assert_eq!(
        browser
            .string("getComputedStyle(document.body).display")
            .await,
        "grid"
    );
    browser.run("document.querySelector('a').click()").await;
    browser.wait_for_screen("title").await;
}
