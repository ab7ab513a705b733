//! Counts connections against their limits for as long as they are open.

use std::{
    collections::HashMap,
    io::{self, IoSlice},
    net::IpAddr,
    pin::Pin,
    sync::{Arc, Mutex},
    task::{Context, Poll},
};

use tokio::{
    io::{AsyncRead, AsyncWrite, ReadBuf},
    net::TcpStream,
};

use crate::limits;

/// The open connections.
#[derive(Default)]
pub struct Census {
    total: usize,
    by_address: HashMap<IpAddr, usize>,
}

/// One connection's share of the limits, given back on drop.
pub struct Place {
    census: Arc<Mutex<Census>>,
    address: Option<IpAddr>,
}

impl Place {
    /// With no `address`, only the limit on all connections applies.
    pub fn take(census: &Arc<Mutex<Census>>, address: Option<IpAddr>) -> Option<Self> {
        let mut open = census.lock().expect("counting does not panic");
        if open.total >= limits::CONNECTIONS {
            return None;
        }
        if let Some(address) = address {
            let count = open.by_address.entry(address).or_default();
            if *count >= limits::CONNECTIONS_PER_ADDRESS {
                return None;
            }
            *count += 1;
        }
        open.total += 1;
        metrics::gauge!("flagrush_connections").increment(1);
        Some(Self {
            census: census.clone(),
            address,
        })
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let mut open = self.census.lock().expect("counting does not panic");
        open.total -= 1;
        metrics::gauge!("flagrush_connections").decrement(1);
        if let Some(address) = self.address
            && let Some(count) = open.by_address.remove(&address).filter(|&count| count > 1)
        {
            open.by_address.insert(address, count - 1);
        }
    }
}

/// A stream that keeps its [`Place`] when it is upgraded to a room's socket.
pub struct Connection {
    pub stream: TcpStream,
    pub _place: Place,
}

impl AsyncRead for Connection {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_read(context, buffer)
    }
}

impl AsyncWrite for Connection {
    fn poll_write(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.stream).poll_write(context, bytes)
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        slices: &[IoSlice],
    ) -> Poll<io::Result<usize>> {
        Pin::new(&mut self.stream).poll_write_vectored(context, slices)
    }

    fn is_write_vectored(&self) -> bool {
        self.stream.is_write_vectored()
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(context)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fill(census: &Arc<Mutex<Census>>, address: Option<IpAddr>) -> Vec<Place> {
        let places = (0..=limits::CONNECTIONS).map_while(|_| Place::take(census, address));
        places.collect()
    }

    #[test]
    fn one_address_has_its_share_of_the_connections_and_gets_it_back() {
        let census = Arc::default();
        let [eager, other] = [1, 2].map(|host| Some(IpAddr::from([192, 0, 2, host])));
        let mut held = fill(&census, eager);
        assert_eq!(held.len(), limits::CONNECTIONS_PER_ADDRESS);
        assert!(Place::take(&census, other).is_some());
        held.pop();
        assert_eq!(fill(&census, eager).len(), 1);

        let through_a_proxy = fill(&census, None);
        assert_eq!(held.len() + through_a_proxy.len(), limits::CONNECTIONS);
        assert!(Place::take(&census, other).is_none());

        drop((held, through_a_proxy));
        let open = census.lock().unwrap();
        assert!(open.total == 0 && open.by_address.is_empty());
    }
}
