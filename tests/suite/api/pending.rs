//! The runs that wait for the database are limited, and uploads cannot crowd out a room's.

use flagrush::{
    library::Library,
    limits::{PENDING_LIVE_RUNS, PENDING_UPLOADS},
    player::{Name, Naming, PlayerKey},
    records::{Claim, Records, Sender},
    store::Store,
};
use flagrush_shared::{level::Catalog, run::Recording};
use flagrush_tests::server::courses::plain_keys;
use futures_util::{FutureExt, future::join_all};

use super::{await_metric, dash, dash_server, lock, stored_runs, unlock};

#[tokio::test]
async fn an_upload_past_the_limit_is_told_to_come_back_and_the_others_land() {
    let server = dash_server();
    let (api, keys) = (server.api(), plain_keys(0));
    let lock = lock(&server).await;
    let players = 1..=PENDING_UPLOADS as u32;
    let waiting =
        join_all(players.map(async |player| dash(&api.player(player), "Ada", &keys).await));
    tokio::join!(waiting, async {
        await_metric(&api, &format!("flagrush_runs_pending {PENDING_UPLOADS}")).await;
        let refusal = api.player(0).post_run("dash", "Bob", &keys).await;
        refusal.assert_refused(503, "too many runs are waiting");
        assert!(!refusal.header("retry-after").is_empty());
        unlock(lock).await;
    });
    dash(&api.player(0), "Bob", &keys).await;
    assert_eq!(stored_runs(&server).await, PENDING_UPLOADS as u32 + 1);
}

/// Nothing is awaited after the start, so on this runtime's one thread every run stays waiting.
#[tokio::test]
async fn finishes_in_rooms_have_a_queue_of_their_own() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("flagrush.db");
    let store = Store::create_or_open(&path, u64::MAX).await.unwrap();
    let library = Library::open(Catalog::default(), store.clone()).await;
    let records = Records::new(library.unwrap(), store, Default::default());
    let player = PlayerKey::of(&[1; 16]);

    let upload = || {
        records.upload(Claim {
            sender: Sender {
                player,
                address: None,
            },
            naming: Naming::Keep,
            recording: Recording::default(),
            live: false,
            share: false,
        })
    };
    let finish = || records.save_live(player, Name::default(), Recording::default());
    let uploads = (0..=PENDING_UPLOADS).take_while(|_| upload().now_or_never().is_none());
    assert_eq!(uploads.count(), PENDING_UPLOADS);
    let finishes = (0..=PENDING_LIVE_RUNS).take_while(|_| finish().now_or_never().is_none());
    assert_eq!(finishes.count(), PENDING_LIVE_RUNS);
    assert!(finish().await.unwrap_err().is_temporary());
}
