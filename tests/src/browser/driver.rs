//! Starts a WebDriver server and its browser, and stops both again.

use std::cell::RefCell;
use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Weak, mpsc};
use std::time::Duration;

use fantoccini::{Client, ClientBuilder};
use hyper_util::client::legacy::connect::HttpConnector;
use serde_json::{Value, json};
use tempfile::TempDir;

/// How long a condition may take to come true, on the busiest machine.
pub const WAIT_TIMEOUT: Duration = Duration::from_secs(45);

const CHROMIUM_FLAGS: [&str; 9] = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--mute-audio",
    "--ignore-certificate-errors",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Engine {
    Chromium,
    Firefox,
}

pub struct WebDriver {
    process: Child,
    port: u16,
    session: String,
    pub folder: TempDir,
    _lock: Arc<File>,
}

/// Waits until no other test has a browser open. Browsers of one test share the lock.
fn lock_browsers() -> Arc<File> {
    thread_local! {
        static LOCK: RefCell<Weak<File>> = const { RefCell::new(Weak::new()) };
    }
    LOCK.with_borrow_mut(|lock| {
        lock.upgrade().unwrap_or_else(|| {
            // A lock on the test program holds between its threads, and between its processes.
            let program = File::open(std::env::current_exe().expect("the test has a path"))
                .expect("open the test program");
            program.lock().expect("lock the test program");
            let program = Arc::new(program);
            *lock = Arc::downgrade(&program);
            program
        })
    })
}

fn find(names: &[&str], advice: &str) -> PathBuf {
    let found = names.iter().find_map(|name| which::which(name).ok());
    found.unwrap_or_else(|| panic!("browser tests need `{}` on PATH: {advice}", names[0]))
}

impl Engine {
    /// The driver's command, and the capabilities that ask it for the browser.
    fn setup(self, flags: &[String]) -> (Command, Value) {
        match self {
            Self::Chromium => {
                let advice = "install the packages chromium and chromium-driver";
                let mut command = Command::new(find(&["chromedriver"], advice));
                command.arg("--port=0");
                let as_root = nix::unistd::geteuid().is_root().then_some("--no-sandbox");
                let args: Vec<&str> = CHROMIUM_FLAGS
                    .into_iter()
                    .chain(as_root)
                    .chain(flags.iter().map(String::as_str))
                    .collect();
                let binary = find(&["chromium", "chromium-browser", "google-chrome"], advice);
                (
                    command,
                    json!({ "goog:chromeOptions": { "binary": binary, "args": args } }),
                )
            }
            Self::Firefox => {
                let advice = "install it with `cargo install geckodriver`, or from conda-forge";
                let mut command = Command::new(find(&["geckodriver"], advice));
                command.args(["--port=0", "--websocket-port=0"]);
                let binary = find(
                    &["firefox-esr", "firefox"],
                    "install the package firefox-esr",
                );
                (
                    command,
                    json!({ "moz:firefoxOptions": { "binary": binary, "args": ["-headless"] } }),
                )
            }
        }
    }
}

/// Reads the port from the line on which either driver says that it listens.
fn announced_port(process: &mut Child) -> u16 {
    let output = BufReader::new(process.stdout.take().expect("piped output"));
    let (sender, announcements) = mpsc::channel();
    // Reads to the end, so that the driver never blocks on a full pipe.
    std::thread::spawn(move || {
        for line in output.lines().map_while(Result::ok) {
            if line.contains("started successfully") || line.contains("Listening on") {
                let _ = sender.send(line);
            }
        }
    });
    let line = announcements
        .recv_timeout(WAIT_TIMEOUT)
        .unwrap_or_else(|error| {
            let _ = process.kill();
            panic!("the WebDriver server did not start: {error}")
        });
    let port = line
        .trim_end_matches('.')
        .rsplit([' ', ':'])
        .next()
        .and_then(|port| port.parse().ok());
    port.unwrap_or_else(|| panic!("no port in {line:?}"))
}

impl WebDriver {
    pub async fn start(engine: Engine, flags: &[String]) -> (Self, Client) {
        let _lock = lock_browsers();
        let folder = TempDir::new().expect("a folder for the browser's profile");
        let (mut command, mut capabilities) = engine.setup(flags);
        command
            .env("TMPDIR", folder.path())
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let mut process = command.spawn().expect("start the WebDriver server");
        let port = announced_port(&mut process);
        let mut driver = Self {
            process,
            port,
            session: String::new(),
            folder,
            _lock,
        };

        capabilities["timeouts"] = json!({ "script": 4 * WAIT_TIMEOUT.as_millis() });
        let Value::Object(capabilities) = capabilities else {
            unreachable!("capabilities are an object")
        };
        let mut builder = ClientBuilder::new(HttpConnector::new());
        let client = builder
            .capabilities(capabilities)
            .connect(&format!("http://127.0.0.1:{port}"))
            .await;
        let client = client.expect("start the browser");
        client.persist().await.expect("leave closing to `Drop`");
        driver.session = client.session_id().await.ok().flatten().expect("a session");
        (driver, client)
    }

    /// Sends a command of the Chrome DevTools Protocol.
    pub async fn cdp(&self, method: &str, params: Value) -> Value {
        let url = format!(
            "http://127.0.0.1:{}/session/{}/goog/cdp/execute",
            self.port, self.session
        );
        let http = reqwest::Client::builder()
            .no_proxy()
            .timeout(WAIT_TIMEOUT)
            .build()
            .expect("an HTTP client");
        let response = http
            .post(url)
            .json(&json!({ "cmd": method, "params": params }))
            .send()
            .await
            .expect(method);
        let succeeded = response.status().is_success();
        let mut answer: Value = response.json().await.expect(method);
        assert!(succeeded, "{method}: {answer}");
        answer["value"].take()
    }

    /// Blocks, because a test that panics cannot wait for a future.
    fn close_browser(&self) -> std::io::Result<()> {
        let mut stream = TcpStream::connect(("127.0.0.1", self.port))?;
        stream.set_read_timeout(Some(WAIT_TIMEOUT))?;
        let request = format!(
            "DELETE /session/{} HTTP/1.1\r\nHost: 127.0.0.1:{}\r\n\r\n",
            self.session, self.port
        );
        stream.write_all(request.as_bytes())?;
        stream.read_exact(&mut [0])
    }
}

impl Drop for WebDriver {
    fn drop(&mut self) {
        let _ = self.close_browser();
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
