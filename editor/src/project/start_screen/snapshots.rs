//! The images of recent projects that the start screen shows. They live beside the preferences, not in any project.

use std::hash::{DefaultHasher, Hash, Hasher};

use ridgeline_formats::io::source::read_file;

use crate::base::prelude::*;

const SIZE: [u32; 2] = [320, 180];

fn file(folder: &Path, project: &Path) -> PathBuf {
    let mut hasher = DefaultHasher::new();
    project.hash(&mut hasher);
    folder.join(format!("snapshots/{:016x}.png", hasher.finish()))
}

/// Draws one small frame of the viewport, and gives the work of encoding and writing it.
pub(crate) fn capture(
    folder: &Path,
    editor: &EditorContext,
    gl: &Arc<glow::Context>,
) -> Option<impl FnOnce() -> Result<(), Error> + use<>> {
    let view = FrameView { camera: editor.view.camera, ..FrameView::default() };
    let (image, file) = (editor.scene.capture(gl, SIZE, &view).ok()?, file(folder, editor.session.document.root()));
    Some(move || store::replace(&RealDisk, &file, &image.to_png()?))
}

pub(crate) fn read(folder: &Path, project: &Path) -> Option<Image> {
    Image::read("snapshot.png", &read_file(&file(folder, project)).ok()?).ok()
}

pub(crate) fn remove(folder: &Path, project: &Path) {
    let _ = std::fs::remove_file(file(folder, project));
}
