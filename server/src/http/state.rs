//! What the handlers share.

use axum::body::Bytes;
use ipnet::IpNet;
use metrics_exporter_prometheus::PrometheusHandle;

use super::rates::Rates;
use crate::{library::Library, records::Records, store::Store, visitor::ProxyConfig};

pub struct HttpState {
    pub store: Store,
    pub library: Library,
    pub records: Records,
    pub publishing: bool,
    /// The fixed part of the answer to `api/server`.
    pub description: Bytes,
    pub proxy: ProxyConfig,
    pub metrics: PrometheusHandle,
    pub metrics_from: Vec<IpNet>,
    pub rates: Rates,
}
