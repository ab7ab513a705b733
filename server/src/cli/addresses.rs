//! Where the server can be reached, and how the operator is told.

use std::{
    io::{self, Write},
    net::{IpAddr, Ipv4Addr, SocketAddr, ToSocketAddrs},
    path::Path,
};

use anyhow::{Context, Result, ensure};
use fast_qr::{ECL, QRBuilder};
use ipnet::IpNet;
use url::Url;

/// Reads `HOST:PORT`, or a port alone as one on loopback.
pub fn parse_listen(text: &str) -> Result<SocketAddr> {
    if let Ok(port) = text.parse() {
        return Ok((Ipv4Addr::LOCALHOST, port).into());
    }
    let address = text.to_socket_addrs().ok().and_then(Iterator::min);
    address.context("expected an address and a port, such as 127.0.0.1:8080")
}

/// Reads the address of the game's folder, which links can be appended to.
pub fn parse_public_url(text: &str) -> Result<Url> {
    let url = Url::parse(text)
        .ok()
        .filter(|url| matches!(url.scheme(), "http" | "https"));
    let mut url = url.context("expected an address that starts with https:// or http://")?;
    ensure!(
        url.query().is_none()
            && url.fragment().is_none()
            && url.username().is_empty()
            && url.password().is_none(),
        "the address cannot have a query, a fragment or a user name"
    );
    if !url.path().ends_with('/') {
        url.set_path(&format!("{}/", url.path()));
    }
    Ok(url)
}

pub fn parse_network(text: &str) -> Result<IpNet> {
    let text = text.trim();
    let network = text
        .parse()
        .or_else(|_| text.parse::<IpAddr>().map(IpNet::from));
    network
        .ok()
        .context("expected an address or a network, such as 127.0.0.1 or 10.0.0.0/8")
}

pub struct Addresses {
    bound: SocketAddr,
    /// For friends, likeliest first.
    shared: Vec<String>,
    is_public: bool,
}

impl Addresses {
    pub fn new(bound: SocketAddr, public_url: Option<&Url>) -> Self {
        let shared = match public_url {
            Some(url) => vec![url.to_string()],
            None if bound.ip().is_loopback() => Vec::new(),
            None if bound.ip().is_unspecified() => local_network()
                .map(|ip| url((ip, bound.port()).into()))
                .collect(),
            None => vec![url(bound)],
        };
        Self {
            bound,
            shared,
            is_public: public_url.is_some(),
        }
    }

    pub fn invite_url(&self) -> Option<String> {
        self.shared.first().cloned()
    }

    pub fn announce(&self, database: &Path, out: &mut impl Write) -> io::Result<()> {
        let port = self.bound.port();
        let own = if self.bound.ip().is_unspecified() {
            (Ipv4Addr::LOCALHOST, port).into()
        } else {
            self.bound
        };
        writeln!(out, "Flagrush is running at {}", url(own))?;
        writeln!(out, "Database: {}", database.display())?;
        match self.shared.split_first() {
            Some((first, _)) if self.is_public => writeln!(out, "Friends join at {first}")?,
            Some((first, others)) => {
                writeln!(out, "Friends on your network join at {first}")?;
                if let Ok(code) = QRBuilder::new(first.as_str()).ecl(ECL::L).build() {
                    writeln!(out, "{}", code.to_str())?;
                }
                writeln!(out, "If nobody can connect:")?;
                writeln!(
                    out,
                    "  - be on the same network; guest Wi-Fi and VPNs keep devices apart"
                )?;
                writeln!(
                    out,
                    "  - let TCP port {port} through this computer's firewall"
                )?;
                for other in others {
                    writeln!(
                        out,
                        "  - try {other}, and if that works, pass it as --public-url"
                    )?;
                }
            }
            None if self.bound.ip().is_loopback() => {
                writeln!(
                    out,
                    "Only this computer can open it. For friends, add --lan or --public-url URL."
                )?;
            }
            None => writeln!(
                out,
                "This computer is on no network, so nobody can connect. Join one and start again."
            )?,
        }
        writeln!(out, "Press Ctrl+C to stop.")
    }
}

fn url(address: SocketAddr) -> String {
    format!("http://{address}/")
}

/// This computer's IPv4 addresses, with those typical of a home network before those of
/// containers and VPNs.
fn local_network() -> impl Iterator<Item = Ipv4Addr> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let mut ranked: Vec<_> = interfaces
        .iter()
        .filter_map(|interface| match interface.ip() {
            IpAddr::V4(ip) if !ip.is_loopback() && !ip.is_link_local() => {
                let is_virtual = interface.is_p2p()
                    || [
                        "docker",
                        "br-",
                        "veth",
                        "vEthernet",
                        "virbr",
                        "vmnet",
                        "vbox",
                    ]
                    .iter()
                    .any(|prefix| interface.name.starts_with(prefix));
                Some((
                    (!interface.is_oper_up(), is_virtual, ip.octets()[0] != 192),
                    ip,
                ))
            }
            _ => None,
        })
        .collect();
    ranked.sort();
    ranked.into_iter().map(|(_, ip)| ip)
}
