//! Where the mix goes: the system's default device whenever there is one, and otherwise nowhere.
//!
//! kira's own backend needs a device at the start, stays silent for good once none is left, and panics if a new one
//! fails to open.

use std::{
    any::Any,
    convert::Infallible,
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use kira::backend::{
    Backend, Renderer,
    cpal::cpal::{
        self, ErrorKind,
        traits::{DeviceTrait, HostTrait, StreamTrait},
    },
};

const RETRY_INTERVAL: Duration = Duration::from_secs(1);
const RATE_WITH_NO_DEVICE: u32 = 48_000;

/// A device plays for as long as this is kept.
pub(crate) type Stream = Box<dyn Any>;

/// A device's end of the mix.
#[derive(Clone)]
pub(crate) struct MixSource {
    renderer: Arc<Mutex<Renderer>>,
    is_lost: Arc<AtomicBool>,
}

impl MixSource {
    /// Never contended: only the open stream uses it, or the audio thread while there is none.
    fn renderer(&self) -> MutexGuard<'_, Renderer> {
        self.renderer.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn set_sample_rate(&self, rate: u32) {
        self.renderer().on_change_sample_rate(rate);
    }

    pub(crate) fn fill(&self, samples: &mut [f32], channels: u16) {
        let mut renderer = self.renderer();
        renderer.on_start_processing();
        renderer.process(samples, channels);
    }

    /// macOS, PulseAudio and PipeWire move a stream to a new default device. Windows invalidates it instead.
    pub(crate) fn on_error(&self, error: ErrorKind) {
        if !matches!(error, ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied) {
            self.is_lost.store(true, Ordering::Relaxed);
        }
    }
}

#[derive(Default)]
pub(super) struct Output {
    stream: Option<Stream>,
    source: Option<MixSource>,
    until_retry: Duration,
}

impl Backend for Output {
    type Settings = ();
    type Error = Infallible;

    fn setup((): (), _: usize) -> Result<(Self, u32), Infallible> {
        Ok((Self::default(), RATE_WITH_NO_DEVICE))
    }

    fn start(&mut self, renderer: Renderer) -> Result<(), Infallible> {
        self.source = Some(MixSource { renderer: Arc::new(Mutex::new(renderer)), is_lost: Arc::default() });
        Ok(())
    }
}

impl Output {
    /// Opens a device if none is playing. `elapsed` is the time since the last call.
    pub(super) fn update(&mut self, elapsed: Duration, open: impl FnOnce(MixSource) -> Option<Stream>) {
        let Some(source) = &mut self.source else { return };
        self.until_retry = self.until_retry.saturating_sub(elapsed);
        if source.is_lost.load(Ordering::Relaxed) {
            (self.stream, source.is_lost) = (None, Arc::default());
        }
        if self.stream.is_some() {
            return;
        }
        // The mix runs on unheard, or all that was played meanwhile would burst out of the next device.
        let frames = elapsed.min(RETRY_INTERVAL).as_secs_f32() * RATE_WITH_NO_DEVICE as f32;
        source.set_sample_rate(RATE_WITH_NO_DEVICE);
        source.fill(&mut vec![0.0; frames as usize], 1);
        if self.until_retry.is_zero() {
            (self.stream, self.until_retry) = (open(source.clone()), RETRY_INTERVAL);
        }
    }
}

pub(super) fn open_default_device(source: MixSource) -> Option<Stream> {
    // ALSA would print a page of errors at every attempt.
    #[cfg(target_os = "linux")]
    let _ = alsa::Output::local_error_handler();
    let device = cpal::default_host().default_output_device()?;
    let config = device.default_output_config().ok()?.config();
    source.set_sample_rate(config.sample_rate);
    let errors = source.clone();
    let fill = move |samples: &mut [f32], _: &_| source.fill(samples, config.channels);
    let stream = device.build_output_stream(config, fill, move |error| errors.on_error(error.kind()), None).ok()?;
    stream.play().ok()?;
    Some(Box::new(stream))
}
