//! Rooms' sockets as a host meets them: origins, proxies, shared addresses and restarts.

use std::{sync::Arc, time::Duration};

use flagrush::rooms::limits::{GUESSES_PER_ADDRESS, ROOMS, ROOMS_PER_ADDRESS};
use flagrush_shared::{
    codec,
    level::Catalog,
    prediction::Session,
    protocol::{Intent, Refusal, RoomCode},
    room::limits::MAX_MEMBERS,
};
use flagrush_tests::{
    proxy::Nginx,
    racer::Socket,
    server::{Server, secret},
};
use futures_util::{SinkExt, StreamExt, future::try_join_all, stream::iter};
use tokio::{net::TcpStream, time::timeout};
use tokio_tungstenite::{
    client_async,
    tungstenite::{ClientRequestBuilder, Error, Message, http::Uri},
};

use super::behind_a_proxy;

/// A room takes a newcomer in when it next wakes, so one after another would be slow.
const AT_ONCE: usize = 100;
const SCHOOL: (&str, &str) = ("x-forwarded-for", "198.51.100.7");

/// Opens a socket under the game's address `base`, or gives the status that refused it.
async fn open(base: &str, room: u64, (name, value): (&str, &str)) -> Result<Socket, u16> {
    let url = base.replacen("http", "ws", 1) + &RoomCode::from_random(room).path();
    let uri: Uri = url.parse().unwrap();
    let stream = TcpStream::connect(uri.authority().unwrap().as_str())
        .await
        .unwrap();
    match client_async(
        ClientRequestBuilder::new(uri).with_header(name, value),
        stream,
    )
    .await
    {
        Ok((socket, _)) => Ok(socket),
        Err(Error::Http(response)) => Err(response.status().as_u16()),
        Err(error) => panic!("{error}"),
    }
}

/// Reads up to the room's next frame, or to the reason for which it closed the socket.
async fn next_frame(socket: &mut Socket) -> Result<(), Option<Refusal>> {
    loop {
        match socket.next().await {
            Some(Ok(Message::Binary(_))) => return Ok(()),
            Some(Ok(Message::Close(Some(close)))) => {
                return Err(Refusal::from_code(close.code.into()));
            }
            Some(Ok(_)) => {}
            Some(Err(_)) | None => return Err(None),
        }
    }
}

/// Answers pings and nothing else, as a hidden tab does, until the socket closes.
async fn idle(socket: &mut Socket) -> Option<Refusal> {
    loop {
        if let Err(refusal) = next_frame(socket).await {
            return refusal;
        }
    }
}

async fn enter(
    base: &str,
    room: u64,
    intent: Intent,
    player: u32,
    header: (&str, &str),
) -> Result<Socket, Option<Refusal>> {
    let mut socket = open(base, room, header).await.unwrap();
    let mut session = Session::new(
        Arc::new(Catalog::default()),
        intent,
        secret(player),
        "Ada".to_owned(),
        0,
    );
    socket
        .send(Message::binary(codec::encode(&session.opened(0))))
        .await
        .unwrap();
    next_frame(&mut socket).await.map(|()| socket)
}

#[tokio::test]
async fn only_the_games_own_page_may_open_a_socket() {
    let server = Server::builder()
        .args(&["--public-url", "https://tunnel.example/"])
        .start();
    let nginx = Nginx::start(&server, false);
    for (base, origin, refusal) in [
        (
            server.url(""),
            format!("http://127.0.0.1:{}", server.port()),
            None,
        ),
        (server.url(""), "https://tunnel.example".to_owned(), None),
        (
            server.url(""),
            "https://other.example".to_owned(),
            Some(403),
        ),
        (
            nginx.url(""),
            format!("http://127.0.0.1:{}", nginx.port()),
            None,
        ),
        (nginx.url(""), "https://other.example".to_owned(), Some(403)),
    ] {
        assert_eq!(
            open(&base, 1, ("origin", &origin)).await.err(),
            refusal,
            "{origin} at {base}"
        );
    }
}

#[tokio::test]
async fn two_full_rooms_from_one_address_get_their_seats_and_post_their_runs() {
    let server = behind_a_proxy();
    let school = server.api().with(SCHOOL.0, SCHOOL.1);
    iter(0..2 * MAX_MEMBERS as u32)
        .for_each_concurrent(AT_ONCE, async |player| {
            let mut socket = enter(
                &server.url(""),
                (player % 2).into(),
                Intent::Return,
                player,
                SCHOOL,
            )
            .await
            .unwrap();
            tokio::spawn(async move { idle(&mut socket).await });
            school
                .player(player)
                .post_run("daily", "Ada", "5000 -")
                .await
                .assert_ok();
        })
        .await;
    let metrics = server.api().get("metrics").await.text();
    assert!(
        metrics.contains("flagrush_racers 256") && metrics.contains("flagrush_rooms 2"),
        "{metrics}"
    );
}

#[tokio::test]
async fn one_address_can_neither_take_every_room_nor_try_every_code() {
    let server = behind_a_proxy();
    let base = server.url("");
    let rooms =
        (0..ROOMS_PER_ADDRESS as u64).map(|room| enter(&base, room, Intent::Return, 1, SCHOOL));
    let _hosts = try_join_all(rooms).await.unwrap();
    let one_more = enter(&base, 500, Intent::Return, 1, SCHOOL).await;
    assert_eq!(one_more.err(), Some(Some(Refusal::TooManyRooms)));

    let guesser = ("x-forwarded-for", "203.0.113.9");
    let mut guesses = 0;
    let refusal = loop {
        match enter(&base, (1000 + guesses).into(), Intent::Join, 2, guesser)
            .await
            .err()
            .flatten()
        {
            Some(Refusal::NoSuchRoom) => guesses += 1,
            other => break other,
        }
    };
    assert_eq!(refusal, Some(Refusal::TooManyGuesses));
    assert!(guesses >= GUESSES_PER_ADDRESS.burst);
    assert!(
        enter(
            &base,
            500,
            Intent::Return,
            3,
            ("x-forwarded-for", "192.0.2.1")
        )
        .await
        .is_ok()
    );
}

#[tokio::test]
async fn a_server_with_all_its_rooms_opens_no_more_and_still_lets_friends_join() {
    let server = behind_a_proxy();
    let base = server.url("");
    let from = async |room: u64, intent| {
        let address = format!("192.0.2.{}", room / ROOMS_PER_ADDRESS as u64);
        enter(&base, room, intent, 1, ("x-forwarded-for", &address)).await
    };
    // A room keeps its seats for a while after their sockets close.
    iter(0..ROOMS as u64)
        .for_each_concurrent(AT_ONCE, async |room| {
            drop(from(room, Intent::Return).await.unwrap())
        })
        .await;
    let one_more = from(ROOMS as u64, Intent::Return).await;
    assert_eq!(one_more.err(), Some(Some(Refusal::ServerFull)));
    assert!(enter(&base, 0, Intent::Join, 2, SCHOOL).await.is_ok());
}

#[tokio::test]
async fn sigterm_tells_the_players_and_exits_cleanly() {
    let mut server = Server::start();
    let mut socket = enter(&server.url(""), 1, Intent::Return, 1, SCHOOL)
        .await
        .unwrap();
    let stopping = tokio::task::spawn_blocking(move || server.terminate());
    assert_eq!(idle(&mut socket).await, Some(Refusal::ServerStopping));
    drop(socket);
    assert!(stopping.await.unwrap().success());
}

#[tokio::test]
#[ignore = "long"]
async fn behind_nginx_an_idle_lobby_lives_on_and_a_socket_with_no_hello_does_not() {
    const PAST_NGINX_TIMEOUT: Duration = Duration::from_secs(75);
    let server = Server::start();
    let nginx = Nginx::start(&server, false);
    let mut lobby = enter(&nginx.url(""), 1, Intent::Return, 1, SCHOOL)
        .await
        .unwrap();
    let mut mute = open(&nginx.url(""), 1, SCHOOL).await.unwrap();
    let (lobby, mute) = tokio::join!(
        timeout(PAST_NGINX_TIMEOUT, idle(&mut lobby)),
        idle(&mut mute)
    );
    assert!(lobby.is_err(), "closed: {lobby:?}");
    assert_eq!(mute, Some(Refusal::TooSlow));
}
