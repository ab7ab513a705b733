//! Tracks: ordinary levels, assembled from the files in `pieces/` by a pure function of a grade and
//! a seed.

mod assembler;
mod id;
mod layout;
mod piece;
mod setting;

pub use id::{Grade, TrackId};
pub use layout::Placement;
pub use piece::{Motif, Piece, PieceError, Role};

use crate::level::{Catalog, CatalogEntry};

/// The catalog's level of this id, or else the track that the id names.
pub fn find(catalog: &Catalog, id: &str) -> Option<CatalogEntry> {
    (catalog.get(id).cloned()).or_else(|| Some(TrackId::parse(id)?.entry()))
}
