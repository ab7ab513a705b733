//! Real sessions against a real room, joined by a seeded bad network on a fake clock.

mod cheats;
mod formats;
mod lag;
mod page;
mod seats;
mod wire;
mod world;
