//! Views that several screens share. Each is handed the services that it reads.

mod backdrop;

pub use backdrop::MenuBackdrop;
