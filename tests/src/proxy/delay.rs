//! A bad network on loopback: it delays, stalls and cuts, but keeps bytes in order as TCP does.

use std::time::Duration;

use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::{
        TcpListener, TcpStream,
        tcp::{OwnedReadHalf, OwnedWriteHalf},
    },
    sync::{mpsc, watch},
    task::{JoinHandle, JoinSet},
    time::{Instant, sleep_until},
};

const CHUNKS_IN_FLIGHT: usize = 1024;
const CHUNK_BYTES: usize = 16 << 10;

#[derive(Clone, Copy)]
struct Conditions {
    stalled_until: Instant,
    /// Connections do not outlive a change of this.
    cuts: u32,
    is_down: bool,
}

/// A TCP proxy to a port on loopback. Dropping it closes everything.
pub struct Delay {
    port: u16,
    conditions: watch::Sender<Conditions>,
    accepting: JoinHandle<()>,
}

impl Delay {
    /// Adds `one_way` in each direction, so twice that to a round trip.
    pub async fn start(server_port: u16, one_way: Duration) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0")
            .await
            .expect("listen on loopback");
        let port = listener.local_addr().expect("a bound port").port();
        let (conditions, state) = watch::channel(Conditions {
            stalled_until: Instant::now(),
            cuts: 0,
            is_down: false,
        });
        let accepting = tokio::spawn(async move {
            let mut connections = JoinSet::new();
            while let Ok((client, _)) = listener.accept().await {
                while connections.try_join_next().is_some() {}
                if !state.borrow().is_down {
                    connections.spawn(relay(client, server_port, one_way, state.clone()));
                }
            }
        });
        Self {
            port,
            conditions,
            accepting,
        }
    }

    pub fn port(&self) -> u16 {
        self.port
    }

    /// The address of `path` through this proxy.
    pub fn url(&self, path: &str) -> String {
        format!("http://127.0.0.1:{}/{path}", self.port)
    }

    /// Holds back everything from now on for `duration`, and then delivers it in order.
    pub fn stall(&self, duration: Duration) {
        self.conditions
            .send_modify(|conditions| conditions.stalled_until = Instant::now() + duration);
    }

    /// While down, closes every connection, new ones too.
    pub fn set_down(&self, is_down: bool) {
        self.conditions.send_modify(|conditions| {
            conditions.is_down = is_down;
            conditions.cuts += u32::from(is_down);
        });
    }
}

impl Drop for Delay {
    fn drop(&mut self) {
        self.accepting.abort();
    }
}

async fn relay(
    client: TcpStream,
    server_port: u16,
    one_way: Duration,
    conditions: watch::Receiver<Conditions>,
) {
    let cuts = conditions.borrow().cuts;
    let Ok(server) = TcpStream::connect(("127.0.0.1", server_port)).await else {
        return;
    };
    let [(from_client, to_client), (from_server, to_server)] = [client, server].map(|stream| {
        _ = stream.set_nodelay(true);
        stream.into_split()
    });
    let both_ways = async {
        tokio::join!(
            carry(from_client, to_server, one_way, &conditions),
            carry(from_server, to_client, one_way, &conditions)
        )
    };
    let mut changes = conditions.clone();
    tokio::select! {
        _ = both_ways => {}
        _ = changes.wait_for(|conditions| conditions.cuts != cuts) => {}
    }
}

async fn carry(
    mut from: OwnedReadHalf,
    mut to: OwnedWriteHalf,
    one_way: Duration,
    conditions: &watch::Receiver<Conditions>,
) {
    let (sender, mut receiver) = mpsc::channel(CHUNKS_IN_FLIGHT);
    let read = async move {
        let mut buffer = vec![0; CHUNK_BYTES];
        while let Ok(count @ 1..) = from.read(&mut buffer).await {
            if sender
                .send((Instant::now() + one_way, buffer[..count].to_vec()))
                .await
                .is_err()
            {
                break;
            }
        }
    };
    let write = async move {
        while let Some((due, bytes)) = receiver.recv().await {
            sleep_until(due).await;
            let stalled_until = conditions.borrow().stalled_until;
            sleep_until(stalled_until).await;
            if to.write_all(&bytes).await.is_err() {
                break;
            }
        }
    };
    tokio::join!(read, write);
}
