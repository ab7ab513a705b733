//! Running a server.
