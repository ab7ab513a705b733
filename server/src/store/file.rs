//! Watches the database's files. SQLite goes on writing to a file that has been moved or deleted,
//! and what it writes there is gone after a restart.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

/// With less than this free, a commit may not fit.
const MIN_FREE_BYTES: u64 = 1 << 20;

/// The database and its write-ahead log, as they were when they were opened.
pub struct DatabaseFiles([(PathBuf, FileId); 2]);

impl DatabaseFiles {
    pub fn note(database: &Path) -> io::Result<Self> {
        // SQLite keeps the log beside the file that a link leads to.
        let mut log = fs::canonicalize(database)?.into_os_string();
        log.push("-wal");
        let noted = |path: PathBuf| file_id(&path).map(|id| (path, id));
        Ok(Self([noted(database.to_owned())?, noted(log.into())?]))
    }

    pub fn path(&self) -> &Path {
        &self.0[0].0
    }

    pub fn are_in_place(&self) -> bool {
        (self.0.iter()).all(|(path, id)| file_id(path).is_ok_and(|now| now == *id))
    }
}

/// Whether the disk that holds `path`, or would hold it, is full.
pub fn is_disk_full(path: &Path) -> bool {
    let free = path
        .ancestors()
        .find_map(|path| fs4::available_space(path).ok());
    free.is_some_and(|bytes| bytes < MIN_FREE_BYTES)
}

type FileId = (u64, u64);

/// Never opens the file: closing it again would drop SQLite's locks on it.
#[cfg(unix)]
fn file_id(path: &Path) -> io::Result<FileId> {
    use std::os::unix::fs::MetadataExt;
    fs::metadata(path).map(|file| (file.dev(), file.ino()))
}

/// Windows does not let an open database be moved or deleted.
#[cfg(not(unix))]
fn file_id(path: &Path) -> io::Result<FileId> {
    fs::metadata(path).map(|_| (0, 0))
}
