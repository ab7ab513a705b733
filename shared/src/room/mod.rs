//! A room: its seats, lobby, races and cup.
