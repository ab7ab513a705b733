//! A real nginx on loopback, with the configuration that operators are given.

use std::{
    fs,
    net::{TcpListener, TcpStream},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

use tempfile::TempDir;

use crate::server::Server;

const LOCATIONS: &str = include_str!("../../../packaging/nginx.conf");
const CERTIFICATE: &str = "certificate.pem";

/// Serves the game at `/games/flagrush/`, on nginx's default timeouts. Dropping it stops it.
pub struct Nginx {
    child: Child,
    folder: TempDir,
    scheme: &'static str,
    port: u16,
}

impl Nginx {
    /// With `tls`, the certificate is self-signed, so a browser must accept insecure ones.
    pub fn start(server: &Server, tls: bool) -> Self {
        let upstream = format!("127.0.0.1:{}", server.port());
        Self::with_locations(&LOCATIONS.replace("127.0.0.1:8080", &upstream), tls)
    }

    /// Asks for the user `ada` and the password `open`.
    pub fn with_password(server: &Server) -> Self {
        let upstream = format!("127.0.0.1:{}", server.port());
        let locations = LOCATIONS.replace("127.0.0.1:8080", &upstream);
        let sign_in = "auth_basic game; auth_basic_user_file users;";
        let nginx = Self::with_locations(&format!("{sign_in}\n{locations}"), false);
        fs::write(nginx.folder.path().join("users"), "ada:{PLAIN}open\n").expect("write the users");
        nginx
    }

    /// A plain static host of an exported folder, which knows only the commonest file types.
    pub fn serving(export: &Path) -> Self {
        let types = "types { text/html html; text/css css; text/javascript js; }";
        let locations = format!(
            "location /games/flagrush/ {{ alias \"{}/\"; {types} }}",
            export.display()
        );
        Self::with_locations(&locations, false)
    }

    fn with_locations(locations: &str, tls: bool) -> Self {
        let folder = TempDir::new().expect("create a temporary folder");
        // nginx cannot be asked which port it was given.
        let free = TcpListener::bind("127.0.0.1:0").and_then(|listener| listener.local_addr());
        let port = free.expect("find a free port").port();
        let listen = if tls {
            make_certificate(&folder);
            format!(
                "listen 127.0.0.1:{port} ssl; ssl_certificate {CERTIFICATE}; ssl_certificate_key key.pem;"
            )
        } else {
            format!("listen 127.0.0.1:{port};")
        };
        let temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
            .map(|kind| format!("{kind}_temp_path {kind};"));
        let configuration = format!(
            "daemon off; master_process off; pid nginx.pid; error_log stderr crit; events {{}}
             http {{ access_log off; {} server {{ {listen}\n{locations} }} }}",
            temporary.concat()
        );
        fs::write(folder.path().join("nginx.conf"), configuration)
            .expect("write the configuration");

        let program = which::which("nginx").or_else(|_| which::which("/usr/sbin/nginx"));
        let mut child = Command::new(
            program.expect("nginx is missing: install it, such as with `apt install nginx`"),
        )
        .args(["-e", "stderr", "-c", "nginx.conf", "-p"])
        .arg(folder.path())
        .spawn()
        .expect("start nginx");
        let deadline = Instant::now() + Duration::from_secs(30);
        while TcpStream::connect(("127.0.0.1", port)).is_err() {
            assert!(
                child.try_wait().expect("ask after nginx").is_none() && Instant::now() < deadline,
                "nginx did not start"
            );
            thread::sleep(Duration::from_millis(5));
        }
        Self {
            child,
            folder,
            scheme: if tls { "https" } else { "http" },
            port,
        }
    }

    pub fn port(&self) -> u16 {
        self.port
    }

    /// The address of `path` in the game's folder.
    pub fn url(&self, path: &str) -> String {
        format!(
            "{}://127.0.0.1:{}/games/flagrush/{path}",
            self.scheme, self.port
        )
    }

    /// The file of the certificate, if there is TLS.
    pub fn certificate(&self) -> PathBuf {
        self.folder.path().join(CERTIFICATE)
    }
}

impl Drop for Nginx {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

fn make_certificate(folder: &TempDir) {
    let status = Command::new("openssl")
        .current_dir(folder)
        .args("req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1".split(' '))
        .args([
            "-subj",
            "/CN=127.0.0.1",
            "-addext",
            "subjectAltName=IP:127.0.0.1",
        ])
        .args(["-keyout", "key.pem", "-out", CERTIFICATE])
        .stderr(Stdio::null())
        .status();
    assert!(
        status.is_ok_and(|status| status.success()),
        "openssl is missing or failed"
    );
}
