//! What one round measures, and how the rounds are summed up.

use std::time::Instant;

use serde_json::json;

pub(crate) struct Measurement {
    pub name: &'static str,
    pub ours: f64,
    pub peer: f64,
    pub unit: &'static str,
}

pub(crate) fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values[(values.len() - 1) / 2]
}

pub(crate) fn milliseconds<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    let result = std::hint::black_box(work());
    let took = start.elapsed().as_secs_f64() * 1e3;
    drop(result);
    took
}

pub(crate) fn print(name: &str, measurements: &[Measurement]) {
    let rounds: Vec<&Measurement> = measurements.iter().filter(|measurement| measurement.name == name).collect();
    let Some(Measurement { unit, .. }) = rounds.first() else { return eprintln!("{name} was skipped") };
    let middle = |of: fn(&Measurement) -> f64| (median(rounds.iter().copied().map(of)) * 1e4).round() / 1e4;
    let (ours, peer, ratio) = (middle(|it| it.ours), middle(|it| it.peer), middle(|it| it.ours / it.peer));
    println!("{}", json!({"name": name, "ours": ours, "peer": peer, "unit": unit, "ratio": ratio}));
}

/// Stops the benchmark unless both sides did the same work, to within `slack` as a fraction of the peer's.
pub(crate) fn require_equal(what: &str, ours: f64, peer: f64, slack: f64) {
    assert!((ours - peer).abs() <= peer.abs() * slack, "unequal work: {what} is {ours} here and {peer} in the peer");
}
