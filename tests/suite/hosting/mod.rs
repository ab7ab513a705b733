//! Running a server.

mod bodies;
mod files;
mod limits;
mod limits_table;
mod links;
mod metrics;
mod proxies;
mod sockets;

use std::net::Ipv4Addr;

use flagrush_tests::server::Server;
use tokio::{
    io::{AsyncReadExt, AsyncWriteExt},
    net::TcpStream,
};

/// A server that takes each request's address from its `X-Forwarded-For`.
fn behind_a_proxy() -> Server {
    Server::builder()
        .args(&["--trusted-proxy", "127.0.0.1"])
        .start()
}

async fn connect(server: &Server) -> TcpStream {
    let address = (Ipv4Addr::LOCALHOST, server.port());
    TcpStream::connect(address).await.unwrap()
}

/// Sends bytes, and reads until the server closes the connection.
async fn exchange(server: &Server, request: &[u8]) -> String {
    let mut stream = connect(server).await;
    stream.write_all(request).await.unwrap();
    let mut answer = Vec::new();
    // A server that closes on unread bytes resets the connection, after its answer.
    _ = stream.read_to_end(&mut answer).await;
    String::from_utf8_lossy(&answer).into_owned()
}
