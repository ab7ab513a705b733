//! The counters of the server and of the machine at one moment. It needs Linux.

use std::{collections::HashMap, fs, time::SystemTime};

use anyhow::{Context, Result};

use super::Server;

/// The unit of the CPU times in `/proc`.
const CLOCK_TICKS_PER_SECOND: f64 = 100.0;

/// CPU times are in seconds, user and system together, over all threads.
pub struct Sample {
    pub seconds: f64,
    pub server_cpu: f64,
    pub load_cpu: f64,
    pub machine_cpu: f64,
    pub rss_kib: f64,
    metrics: HashMap<String, f64>,
}

impl Sample {
    pub async fn take(server: &Server) -> Result<Self> {
        let text = server.api().get("metrics").await.text();
        let metric = |line: &str| {
            let (name, value) = line.rsplit_once(' ')?;
            Some((name.to_owned(), value.parse().ok()?))
        };
        let status = fs::read_to_string(format!("/proc/{}/status", server.pid()))?;
        let rss = status
            .split("VmRSS:")
            .nth(1)
            .and_then(|rest| rest.split_whitespace().next());
        Ok(Self {
            seconds: SystemTime::UNIX_EPOCH.elapsed()?.as_secs_f64(),
            server_cpu: process_cpu(&server.pid().to_string())?,
            load_cpu: process_cpu("self")?,
            machine_cpu: cpu_seconds(&fs::read_to_string("/proc/stat")?, &[1, 2, 3, 6, 7])?,
            rss_kib: rss.context("the server has no resident size")?.parse()?,
            metrics: text.lines().filter_map(metric).collect(),
        })
    }

    /// What the counters have gained since `earlier`, with the memory as it is now.
    pub fn since(mut self, earlier: &Self) -> Self {
        self.seconds -= earlier.seconds;
        self.server_cpu -= earlier.server_cpu;
        self.load_cpu -= earlier.load_cpu;
        self.machine_cpu -= earlier.machine_cpu;
        for (name, value) in &mut self.metrics {
            *value -= earlier.metric(name);
        }
        self
    }

    pub fn metric(&self, name: &str) -> f64 {
        self.metrics.get(name).copied().unwrap_or(0.0)
    }

    /// The upper edge of the histogram's bucket that holds this share of its samples.
    pub fn percentile(&self, histogram: &str, share: f64) -> f64 {
        let wanted = self.metric(&format!("{histogram}_count")) * share;
        let prefix = format!("{histogram}_bucket{{le=\"");
        let enough = self.metrics.iter().filter(|(_, count)| **count >= wanted);
        enough
            .filter_map(|(name, _)| {
                name.strip_prefix(&prefix)?
                    .strip_suffix("\"}")?
                    .parse()
                    .ok()
            })
            .fold(f64::INFINITY, f64::min)
    }
}

fn process_cpu(pid: &str) -> Result<f64> {
    let stat = fs::read_to_string(format!("/proc/{pid}/stat"))?;
    // The name before the figures may hold spaces.
    cpu_seconds(stat.rsplit(") ").next().unwrap_or_default(), &[11, 12])
}

fn cpu_seconds(line: &str, picks: &[usize]) -> Result<f64> {
    let fields: Vec<&str> = line.split_whitespace().collect();
    let ticks = picks
        .iter()
        .map(|&pick| fields[pick].parse::<f64>())
        .sum::<Result<f64, _>>()?;
    Ok(ticks / CLOCK_TICKS_PER_SECOND)
}
