//! Playing alone.
