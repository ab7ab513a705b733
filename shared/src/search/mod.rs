//! Searches the real simulation for routes.
