//! Rooms' sockets as an operator meets them: origins, proxies, shared addresses and restarts.

use std::{sync::Arc, time::Duration};

use flagrush::rooms::limits::{GUESSES_PER_ADDRESS, ROOMS_PER_ADDRESS};
use flagrush_shared::{
    codec,
    level::Catalog,
    prediction::Session,
    protocol::{Intent, Refusal, RoomCode},
    room::limits::MAX_MEMBERS,
};
use flagrush_tests::server::in_time;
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

/// Reads up to the room's next batch, or to the reason for which it closed the socket.
async fn next_batch(socket: &mut Socket) -> Result<(), Option<Refusal>> {
    loop {
        match in_time(socket.next()).await {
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
        if let Err(refusal) = next_batch(socket).await {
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
    next_batch(&mut socket).await.map(|()| socket)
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
            Some(Refusal::NoSuchRoom) if guesses < 2 * GUESSES_PER_ADDRESS.burst => guesses += 1,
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
async fn a_script_that_guesses_keeps_no_classmate_from_their_seat() {
    let server = behind_a_proxy();
    let base = server.url("");
    let enter = async |room, intent, player| {
        let socket = enter(&base, room, intent, player, SCHOOL).await;
        socket.err().flatten()
    };
    assert_eq!(enter(1, Intent::Open, 1).await, None);
    for _ in 0..GUESSES_PER_ADDRESS.burst + 50 {
        assert_eq!(enter(2, Intent::Join, 9).await, Some(Refusal::NoSuchRoom));
    }
    assert_eq!(enter(1, Intent::Join, 2).await, None);

    let mut guesses = 1000..;
    let mut use_up_guesses = async || {
        for guess in guesses
            .by_ref()
            .take(2 * GUESSES_PER_ADDRESS.burst as usize)
        {
            if enter(guess, Intent::Join, 9).await == Some(Refusal::TooManyGuesses) {
                return;
            }
        }
        panic!("never ran out of guesses");
    };
    let mut strangers_refused = 0;
    for stranger in 100..110 {
        use_up_guesses().await;
        let refusal = enter(1, Intent::Join, stranger).await;
        strangers_refused += u32::from(refusal == Some(Refusal::TooManyGuesses));
        use_up_guesses().await;
        assert_eq!(enter(1, Intent::Return, 2).await, None);
    }
    // A guess comes back each second, and may let one through.
    assert!(strangers_refused > 0);
}

#[tokio::test]
async fn empty_rooms_keep_no_new_one_from_opening_and_all_can_be_joined() {
    let server = behind_a_proxy();
    let base = server.url("");
    let rooms = 3 * ROOMS_PER_ADDRESS as u64;
    for (intent, player) in [(Intent::Open, 1), (Intent::Join, 2)] {
        iter(0..rooms)
            .for_each_concurrent(AT_ONCE / 4, async |room| {
                let mut socket = enter(&base, room, intent, player, SCHOOL).await;
                // A room that is just making way drops the socket, and a page tries again.
                if matches!(socket, Err(None)) {
                    socket = enter(&base, room, intent, player, SCHOOL).await;
                }
                socket.unwrap().close(None).await.unwrap();
            })
            .await;
    }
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
