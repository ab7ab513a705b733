//! A panic in one room, provoked by a level that no file could describe.

use std::sync::Arc;

use flagrush::{
    http::listener,
    library::Library,
    records::Records,
    rooms::{Rooms, Services},
    store::Store,
    visitor::Front,
};
use flagrush_shared::{
    level::{Catalog, Level},
    protocol::{Refusal, Request},
    search::Strength,
};
use flagrush_tests::racer::Racer;
use tokio::net::TcpListener;

use super::{choose, code, dash, dash_text, race, time_ms};

#[tokio::test]
async fn a_panic_ends_only_its_room() {
    let (mut catalog, sound) = (Catalog::built_in(), Level::parse(&dash_text()).unwrap());
    // Whoever starts on the finish line makes the timing divide by zero.
    let mut cursed = sound.clone();
    cursed.start.0 = cursed.finish_x();
    catalog.add("dash", Arc::new(sound), None);
    catalog.add("cursed", Arc::new(cursed), None);

    let folder = tempfile::tempdir().unwrap();
    let store = Store::create_or_open(&folder.path().join("db"), 1 << 30)
        .await
        .unwrap();
    let library = Library::open(catalog, store.clone()).await.unwrap();
    let (shutdown, tasks) = Default::default();
    let services = Services {
        records: Records::new(library.clone(), store, Default::default()),
        library,
        invite_url: None,
        shutdown,
        tasks,
    };
    let socket = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let port = socket.local_addr().unwrap().port();
    let front = Front {
        public_url: None,
        trusted_proxies: Vec::new(),
    };
    let routes = Rooms::new(services.clone()).routes();
    tokio::spawn(listener::serve(
        socket,
        routes,
        front,
        services.shutdown,
        services.tasks,
    ));

    let (mut doomed, mut other) = (
        Racer::enter(port, code(1), 1).await,
        Racer::enter(port, code(2), 2).await,
    );
    doomed.ask(choose("cursed")).await;
    doomed.session.ignores_rivals = true;
    for request in [
        Request::SitOut(true),
        Request::AddBot(Strength::Easy),
        Request::Start,
    ] {
        doomed.ask(request).await;
    }
    other.ask(choose("dash")).await;
    let tape = dash(0);
    tokio::join!(
        doomed.wait_until(|session| session.refusal.is_some()),
        race(&mut other, &tape)
    );
    assert_eq!(doomed.session.refusal, Some(Refusal::Broken));
    assert_eq!(other.finishes, [time_ms("dash", &tape)]);
    assert_eq!(Racer::enter(port, code(1), 3).await.session.refusal, None);
}
