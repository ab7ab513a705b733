//! Running a server.

mod files;
mod limits;
mod proxies;
mod sockets;
