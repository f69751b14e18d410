//! Looks for changed assets off the UI thread, and wakes the window only when there are some.

use std::{
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    time::Duration,
};

use ridgeline_editor_core::assets::watch::Watch;
use ridgeline_formats::project::script::is_script;

use crate::base::prelude::*;

const INTERVAL: Duration = Duration::from_millis(700);

pub(crate) struct Watcher {
    changes: Receiver<BTreeSet<AssetPath>>,
    /// Those that wait for play to stop.
    held: BTreeSet<AssetPath>,
    /// Dropping it ends the thread.
    _alive: Sender<()>,
}

impl Watcher {
    pub(crate) fn start(context: &Context, root: &Path) -> Self {
        let ((sender, changes), (alive, ended)) = (mpsc::channel(), mpsc::channel());
        let (context, mut watch) = (context.clone(), Watch::new(root));
        std::thread::spawn(move || {
            while ended.recv_timeout(INTERVAL) == Err(RecvTimeoutError::Timeout) {
                let changed = watch.poll();
                if !changed.is_empty() && sender.send(changed).is_ok() {
                    context.request_repaint();
                }
            }
        });
        Self { changes, held: BTreeSet::new(), _alive: alive }
    }

    /// During play, which takes up no other change.
    pub(crate) fn reload_scripts(&mut self, editor: &mut EditorContext) {
        let (scripts, others): (BTreeSet<_>, BTreeSet<_>) = self.changes.try_iter().flatten().partition(is_script);
        self.held.extend(others);
        editor.session.reload(scripts);
    }

    /// Reloads the assets that have changed on disk.
    pub(crate) fn reload_changed(&mut self, editor: &mut EditorContext) {
        self.held.extend(self.changes.try_iter().flatten());
        let changed = editor.session.reload(std::mem::take(&mut self.held));
        let Some(first) = changed.first() else { return };
        let others = if changed.len() > 1 { format!(" and {} more files", changed.len() - 1) } else { String::new() };
        if !changed.iter().all(ridgeline_import::needs_import) {
            editor.messages.info(format!("{first}{others} changed on disk, and the level follows"));
        }
        editor.refresh();
        // The listing can't tell that what was imported from such a file is out of date. A pack that is copied in
        // may bring its own readable version.
        let root = editor.session.document.root();
        let (waiting, readable): (Vec<_>, Vec<_>) =
            changed.iter().partition(|path| ridgeline_import::needs_import(path));
        let is_stale =
            |path: &&AssetPath| root.join(&***path).is_file() && readable.iter().all(|it| it.stem() != path.stem());
        let stale = Vec::from_iter(waiting.into_iter().filter(is_stale).cloned());
        if let Some(first) = stale.first() {
            editor.messages.warn(format!("{first} must be imported, which converts it: see the Assets panel"));
        }
        editor.library.unconverted.extend(stale);
        editor.report_asset_problems();
    }
}
