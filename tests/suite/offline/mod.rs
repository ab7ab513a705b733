//! Playing without the server.
