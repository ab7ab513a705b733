//! Where a request comes from.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};

use axum::http::{
    HeaderMap,
    header::{HOST, ORIGIN},
    uri::Authority,
};
use ipnet::IpNet;
use url::Url;

const PROXY_HEADERS: [&str; 6] = [
    "forwarded",
    "via",
    "x-forwarded-for",
    "x-forwarded-host",
    "x-forwarded-proto",
    "x-real-ip",
];

/// What the operator has said about the network in front of the server.
#[derive(Clone, Default)]
pub struct ProxyConfig {
    pub public_url: Option<Url>,
    pub trusted_proxies: Vec<IpNet>,
}

/// The sender of a request. Every request carries one as an `Extension`.
#[derive(Clone, Copy)]
pub struct Visitor {
    /// What limits are counted against: an IPv4 address or an IPv6 /64.
    pub address: IpAddr,
    /// Whether a page of another site made the request.
    pub cross_origin: bool,
    /// The whole address.
    pub ip: IpAddr,
    /// Whether that is only the address of a proxy, with anyone behind it.
    pub has_untrusted_proxy: bool,
}

impl ProxyConfig {
    pub fn trusts(&self, peer: IpAddr) -> bool {
        self.trusted_proxies
            .iter()
            .any(|network| network.contains(&peer))
    }

    pub fn visitor(&self, peer: IpAddr, headers: &HeaderMap) -> Visitor {
        let ip = self.sender(peer, headers);
        Visitor {
            address: rate_limit_key(ip),
            ip,
            has_untrusted_proxy: is_forwarded(headers) && !self.trusts(peer),
            cross_origin: self.is_cross_origin(peer, headers),
        }
    }

    /// Each proxy appends whom it heard from, so the list is true from the right up to the first
    /// address that is not a trusted proxy.
    fn sender(&self, peer: IpAddr, headers: &HeaderMap) -> IpAddr {
        let lines = headers.get_all("x-forwarded-for").iter().rev();
        let mut hops = lines.flat_map(|line| line.as_bytes().rsplit(|&byte| byte == b','));
        let mut sender = peer;
        while self.trusts(sender)
            && let Some(hop) = hops.next().and_then(parse_hop)
        {
            sender = hop.to_canonical();
        }
        sender
    }

    fn is_cross_origin(&self, peer: IpAddr, headers: &HeaderMap) -> bool {
        // Browsers always name the origin of a socket. Other programs could name any they liked.
        let Some(origin) = headers.get(ORIGIN) else {
            return false;
        };
        let Some(origin) = origin
            .to_str()
            .ok()
            .and_then(|origin| Url::parse(origin).ok())
        else {
            return true;
        };
        let forwarded = headers
            .get("x-forwarded-host")
            .filter(|_| self.trusts(peer));
        let host = forwarded.or(headers.get(HOST));
        let host = host.and_then(|host| Authority::try_from(host.as_bytes()).ok());
        // Proxies often pass the host on without its port.
        let is_host = host.is_some_and(|host| {
            origin
                .host_str()
                .is_some_and(|name| name.eq_ignore_ascii_case(host.host()))
                && (host.port_u16().is_none() || host.port_u16() == origin.port_or_known_default())
        });
        !is_host
            && self
                .public_url
                .as_ref()
                .is_none_or(|url| url.origin() != origin.origin())
    }
}

/// Whether a request shows signs of a proxy, trusted or not.
pub fn is_forwarded(headers: &HeaderMap) -> bool {
    PROXY_HEADERS.iter().any(|&name| headers.contains_key(name))
}

fn parse_hop(hop: &[u8]) -> Option<IpAddr> {
    let hop = str::from_utf8(hop).ok()?.trim();
    hop.parse()
        .or_else(|_| hop.parse().map(|with_port: SocketAddr| with_port.ip()))
        .ok()
}

/// One IPv6 subscriber has a whole /64 to pick addresses from.
pub fn rate_limit_key(address: IpAddr) -> IpAddr {
    match address {
        IpAddr::V6(address) if !address.is_loopback() => {
            Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into()
        }
        _ => address,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_key_is_a_whole_ipv6_network_and_loopback_stays_loopback() {
        let of = |address: &str| rate_limit_key(address.parse().unwrap());
        assert_eq!(of("2001:db8:0:1::1"), of("2001:db8:0:1:ffff::2"));
        assert_ne!(of("2001:db8:0:1::1"), of("2001:db8:0:2::1"));
        assert_ne!(of("192.0.2.1"), of("192.0.2.2"));
        assert!(of("::1").is_loopback() && of("127.0.0.1").is_loopback());
    }
}
