//! Every whole-program test, in one binary.

mod api;
mod checker;
mod cli;
mod drawing;
mod editor;
mod hosting;
mod offline;
mod rooms;
mod scores;
mod solo;
mod sound;
mod tour;
