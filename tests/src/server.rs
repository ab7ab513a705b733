//! The real server, on loopback.
