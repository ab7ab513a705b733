//! The real server, on loopback.

mod api;
pub mod courses;
pub mod players;
mod sample;

use std::{
    fs::{self, File},
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
    process::{Child, Command, ExitStatus, Stdio},
    time::{Duration, Instant},
};

use nix::{
    sys::{
        resource::{Resource, getrlimit, setrlimit},
        signal::{Signal, kill},
    },
    unistd::Pid,
};
use sqlx::{ConnectOptions, SqliteConnection, sqlite::SqliteConnectOptions};
use tempfile::TempDir;

pub use self::{
    api::{Api, Reply, secret},
    sample::Sample,
};

/// The `flagrush` binary that cargo built beside the running test or benchmark.
pub fn binary() -> PathBuf {
    let current = std::env::current_exe().expect("the running program has a path");
    current
        .ancestors()
        .take(3)
        .map(|folder| folder.join("flagrush-under-test"))
        .find(|path| path.is_file())
        .expect("no server: run `cargo build -p flagrush-tests --bin flagrush-under-test` with this profile")
}

/// Lets a tool be its own server, since `cargo run --bin TOOL` builds no other: call this first
/// in `main`, and start the server with [`Builder::this_program`].
pub fn serve_if_asked() {
    if is_asked_to_serve() {
        let succeeded = flagrush::cli::main() == std::process::ExitCode::SUCCESS;
        std::process::exit(i32::from(!succeeded));
    }
}

pub fn is_asked_to_serve() -> bool {
    std::env::args_os()
        .nth(1)
        .is_some_and(|command| command == "serve")
}

/// Lets this process open as many sockets as the system allows.
pub fn allow_many_sockets() {
    let (_, most) = getrlimit(Resource::RLIMIT_NOFILE).expect("read the limit on open files");
    setrlimit(Resource::RLIMIT_NOFILE, most, most).expect("raise the limit on open files");
}

/// A command for `binary` that no `FLAGRUSH_*` variable of the developer's reaches.
pub fn command(binary: &Path) -> Command {
    let mut command = Command::new(binary);
    for (name, _) in std::env::vars_os() {
        if name.to_string_lossy().starts_with("FLAGRUSH_") {
            command.env_remove(name);
        }
    }
    command
}

/// How to start a [`Server`].
pub struct Builder {
    binary: Option<PathBuf>,
    arguments: Vec<String>,
    folder: TempDir,
}

impl Builder {
    /// Runs this program in place of [`binary`].
    pub fn binary(mut self, path: impl Into<PathBuf>) -> Self {
        self.binary = Some(path.into());
        self
    }

    /// Runs the server inside a copy of the running program; see [`serve_if_asked`].
    pub fn this_program(self) -> Self {
        self.binary(std::env::current_exe().expect("the running program has a path"))
    }

    /// Adds a file to the `--levels` folder.
    pub fn level(self, id: &str, text: impl AsRef<[u8]>) -> Self {
        write_level(self.folder.path(), id, text.as_ref());
        self
    }

    /// Starts from a copy of this database.
    pub fn database(self, path: &Path) -> Self {
        fs::copy(path, self.folder.path().join(DATABASE)).expect("copy the database");
        self
    }

    /// Adds flags to `flagrush serve`.
    pub fn args(mut self, arguments: &[&str]) -> Self {
        self.arguments
            .extend(arguments.iter().map(ToString::to_string));
        self
    }

    /// Returns once the server accepts connections.
    pub fn start(self) -> Server {
        let mut server = Server {
            binary: self.binary.unwrap_or_else(binary),
            arguments: self.arguments,
            folder: self.folder,
            child: None,
            port: 0,
            banner: String::new(),
        };
        server.restart();
        server
    }
}

const DATABASE: &str = "flagrush.db";
const LEVELS: &str = "levels";
const LOG: &str = "log";

/// A running `flagrush serve` with a database of its own. Dropping it stops it.
pub struct Server {
    binary: PathBuf,
    arguments: Vec<String>,
    folder: TempDir,
    child: Option<Child>,
    port: u16,
    banner: String,
}

impl Server {
    /// A server on default settings.
    pub fn start() -> Self {
        Self::builder().start()
    }

    pub fn builder() -> Builder {
        let folder = TempDir::new().expect("create a temporary folder");
        fs::create_dir(folder.path().join(LEVELS)).expect("create the levels folder");
        Builder {
            binary: None,
            arguments: Vec::new(),
            folder,
        }
    }

    pub fn port(&self) -> u16 {
        self.port
    }

    /// The address of `path`, such as `""`, `"#scores"` or `"api/runs"`.
    pub fn url(&self, path: &str) -> String {
        format!("http://127.0.0.1:{}/{path}", self.port)
    }

    /// A client of its HTTP interface.
    pub fn api(&self) -> Api {
        Api::new(self.url(""))
    }

    /// A connection of the test's own to the database, for what HTTP does not show.
    pub async fn sql(&self) -> SqliteConnection {
        let options = SqliteConnectOptions::new().filename(self.database());
        options.connect().await.expect("open the database")
    }

    /// Runs `flagrush admin` on its database, and gives what that printed.
    pub fn admin(&self, arguments: &[&str]) -> String {
        let mut admin = command(&self.binary);
        admin
            .args(["admin", "--db"])
            .arg(self.database())
            .args(arguments);
        let output = admin.output().expect("run the command");
        assert!(
            output.status.success(),
            "{}",
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8(output.stdout).expect("the output is text")
    }

    /// Replaces the added flags, for the next start.
    pub fn set_args(&mut self, arguments: &[&str]) {
        self.arguments = arguments.iter().map(ToString::to_string).collect();
    }

    pub fn pid(&self) -> u32 {
        self.child.as_ref().expect("the server is running").id()
    }

    pub fn database(&self) -> PathBuf {
        self.folder.path().join(DATABASE)
    }

    /// What the server printed as it started.
    pub fn banner(&self) -> &str {
        &self.banner
    }

    pub fn log_path(&self) -> PathBuf {
        self.folder.path().join(LOG)
    }

    /// Everything logged so far, over all restarts.
    pub fn log(&self) -> String {
        fs::read_to_string(self.log_path()).unwrap_or_default()
    }

    /// Adds or replaces a file in the `--levels` folder, for the next start.
    pub fn write_level(&self, id: &str, text: impl AsRef<[u8]>) {
        write_level(self.folder.path(), id, text.as_ref());
    }

    /// Sends SIGTERM and waits for the exit.
    pub fn terminate(&mut self) -> ExitStatus {
        self.stop(Signal::SIGTERM).expect("the server is running")
    }

    /// Sends SIGKILL, if it is running, and waits for the exit.
    pub fn kill(&mut self) {
        self.stop(Signal::SIGKILL);
    }

    /// Starts again on the same port and database, after a SIGTERM if it is still running.
    pub fn restart(&mut self) {
        self.stop(Signal::SIGTERM);
        let log = File::options()
            .create(true)
            .append(true)
            .open(self.log_path());
        let mut child = command(&self.binary)
            .current_dir(self.folder.path())
            .args(["serve", "--db", DATABASE, "--levels", LEVELS, "--listen"])
            .arg(format!("127.0.0.1:{}", self.port))
            .args(&self.arguments)
            .stdout(Stdio::piped())
            .stderr(log.expect("open the log"))
            .spawn()
            .expect("start the server");
        let stdout = BufReader::new(child.stdout.take().expect("stdout is piped"));
        self.child = Some(child);
        self.banner = stdout
            .lines()
            .map_while(Result::ok)
            .take_while(|line| !line.contains("Ctrl+C"))
            .map(|line| line + "\n")
            .collect();
        let port = self.banner.split("http://127.0.0.1:").nth(1);
        let port = port.and_then(|rest| rest.split('/').next()?.parse().ok());
        self.port = port.unwrap_or_else(|| panic!("the server did not start:\n{}", self.log()));
    }

    fn stop(&mut self, signal: Signal) -> Option<ExitStatus> {
        let mut child = self.child.take()?;
        kill(Pid::from_raw(child.id().cast_signed()), signal).expect("signal the server");
        Some(child.wait().expect("wait for the server"))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
        if std::thread::panicking() {
            eprintln!("server log:\n{}", self.log());
        }
    }
}

fn write_level(folder: &Path, id: &str, text: &[u8]) {
    fs::write(folder.join(LEVELS).join(format!("{id}.txt")), text).expect("write the level");
}

/// Asks again and again until `check` holds, and fails after a minute.
pub async fn eventually(what: &str, mut check: impl AsyncFnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !check().await {
        assert!(Instant::now() < deadline, "timed out waiting for {what}");
        tokio::time::sleep(Duration::from_millis(10)).await;
    }
}

/// Awaits `future`, and fails if that takes more than a minute and a half.
pub async fn in_time<T>(future: impl Future<Output = T>) -> T {
    let answer = tokio::time::timeout(Duration::from_secs(90), future).await;
    answer.expect("an answer before the deadline")
}
