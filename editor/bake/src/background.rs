//! Runs a baker beside the editor's window. It sleeps when there is nothing to do.

use std::{
    path::PathBuf,
    sync::{
        Arc, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicUsize, Ordering},
        mpsc::{Receiver, Sender, channel},
    },
    time::{Duration, Instant},
};

use glam::Vec3;
use ridgeline_scene::{changes::SceneChanges, light::LightUpdate};

use crate::{baker::Baker, cache};

/// Between redraws for bounced light, each of which takes the processor from the baker on a software renderer.
const REDRAW_INTERVAL: Duration = Duration::from_millis(400);

pub struct BackgroundBaker {
    changes: Sender<SceneChanges>,
    shared: Arc<Shared>,
}

#[derive(Default)]
struct Shared {
    /// Changes that have been sent and not yet applied.
    waiting: AtomicUsize,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    eye: Vec3,
    updates: Vec<LightUpdate>,
    progress: Option<f32>,
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl BackgroundBaker {
    /// `redraw` is called when there is more to show. With a `cache` folder, a level that opens as it did before is lit
    /// at once.
    pub fn start(cache: Option<PathBuf>, redraw: impl Fn() + Send + 'static) -> Self {
        let ((changes, received), shared) = (channel(), Arc::new(Shared::default()));
        // One core is left for the window. Without a handler, a panic here would abort the editor and lose edits.
        let threads = std::thread::available_parallelism().map_or(1, |cores| (cores.get() - 1).max(1));
        if let Ok(pool) = rayon::ThreadPoolBuilder::new()
            .panic_handler(drop)
            .num_threads(threads)
            .thread_name(|_| "light".into())
            .build()
        {
            let shared = shared.clone();
            pool.spawn(move || work(&received, &shared, cache, &redraw));
        }
        Self { changes, shared }
    }

    /// Passes on what has changed and where the camera is, and returns the light that has been baked since the last call.
    pub fn exchange(&self, changes: Option<SceneChanges>, eye: Vec3) -> Vec<LightUpdate> {
        let mut state = self.shared.lock();
        if let Some(changes) = changes
            && self.changes.send(changes).is_ok()
        {
            self.shared.waiting.fetch_add(1, Ordering::Relaxed);
            state.progress.get_or_insert(0.0);
        }
        state.eye = eye;
        std::mem::take(&mut state.updates)
    }

    /// From 0 to 1, and None when it is done.
    pub fn progress(&self) -> Option<f32> {
        self.shared.lock().progress
    }
}

impl Drop for BackgroundBaker {
    fn drop(&mut self) {
        self.shared.waiting.fetch_add(1, Ordering::Relaxed);
    }
}

fn work(received: &Receiver<SceneChanges>, shared: &Shared, mut cache: Option<PathBuf>, redraw: &dyn Fn()) {
    let (mut baker, mut cache_file, mut last_redraw) = (Baker::default(), None, Instant::now());
    loop {
        if baker.progress().is_none() || shared.waiting.load(Ordering::Relaxed) > 0 {
            let Ok(first) = received.recv() else { return };
            let changes = Vec::from_iter([first].into_iter().chain(received.try_iter()));
            // Locked, since `exchange` counts a change just after it sends it.
            let state = shared.lock();
            shared.waiting.fetch_sub(changes.len(), Ordering::Relaxed);
            drop(state);
            changes.into_iter().reduce(SceneChanges::then).into_iter().for_each(|changes| baker.apply(changes));
            // Only a bake that no edit has been part of is the one that the level would get again.
            cache_file = cache.take().and_then(|folder| cache::file_for(&folder, &baker));
            if let Some(light) = cache_file.as_deref().and_then(cache::read) {
                baker.resume(&light);
                cache_file = None;
            }
        }
        let (eye, had_direct_light) = (shared.lock().eye, baker.has_direct_light());
        baker.step(eye, &|| shared.waiting.load(Ordering::Relaxed) > 0);
        let (progress, mut state) = (baker.progress(), shared.lock());
        state.updates.extend(baker.take_updates());
        state.progress = progress.or((shared.waiting.load(Ordering::Relaxed) > 0).then_some(0.0));
        drop(state);
        if !had_direct_light || progress.is_none() || last_redraw.elapsed() > REDRAW_INTERVAL {
            last_redraw = Instant::now();
            redraw();
        }
        if let Some(file) = cache_file.take_if(|_| progress.is_none()) {
            cache::write(&file, baker.light());
        }
    }
}
