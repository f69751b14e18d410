//! Looks for changed assets off the UI thread, and wakes the window only when there are some.

use std::{
    collections::BTreeSet,
    path::Path,
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    time::Duration,
};

use eframe::egui::Context;
use ridgeline_editor_core::assets::watch::Watch;
use ridgeline_formats::AssetPath;

const INTERVAL: Duration = Duration::from_millis(700);

pub(crate) struct Watcher {
    changes: Receiver<BTreeSet<AssetPath>>,
    /// Dropping it ends the thread.
    _alive: Sender<()>,
}

impl Watcher {
    pub(crate) fn start(context: &Context, root: &Path) -> Self {
        let ((sender, changes), (alive, ended)) = (mpsc::channel(), mpsc::channel());
        let (context, mut watch) = (context.clone(), Watch::new(root));
        std::thread::spawn(move || {
            while ended.recv_timeout(INTERVAL) == Err(RecvTimeoutError::Timeout) {
                let changed = watch.look();
                if !changed.is_empty() && sender.send(changed).is_ok() {
                    context.request_repaint();
                }
            }
        });
        Self { changes, _alive: alive }
    }

    pub(crate) fn take_changes(&self) -> BTreeSet<AssetPath> {
        self.changes.try_iter().flatten().collect()
    }
}
