//! Proxies to put in front of the server.
