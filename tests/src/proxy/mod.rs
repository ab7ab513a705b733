//! Proxies to put in front of the server.

mod delay;
mod nginx;

pub use delay::Delay;
pub use nginx::Nginx;
