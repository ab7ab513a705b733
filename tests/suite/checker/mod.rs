//! `flagrush check`.
