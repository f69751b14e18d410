//! The pictures of recent projects that the start screen shows. They live beside the preferences, not in any project.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    path::{Path, PathBuf},
};

use ridgeline_formats::{
    images::Image,
    io::{
        source::read_file,
        store::{self, RealDisk},
    },
};
use ridgeline_runtime::render::FrameView;

use crate::desk::Desk;

pub(crate) const SIZE: [u32; 2] = [320, 180];

fn file(folder: &Path, project: &Path) -> PathBuf {
    let mut hasher = DefaultHasher::new();
    project.hash(&mut hasher);
    folder.join(format!("snapshots/{:016x}.png", hasher.finish()))
}

/// Keeps what the viewport shows. A project is no worse off without its picture, so failure is silent.
pub(crate) fn take(folder: &Path, desk: &Desk) {
    let view = FrameView { camera: desk.navigator.camera, ..FrameView::default() };
    let Some(picture) = desk.gl.as_ref().and_then(|gl| desk.stage.capture(gl, SIZE, &view).ok()) else { return };
    let _ =
        picture.to_png().and_then(|png| store::replace(&RealDisk, &file(folder, desk.session.document.root()), &png));
}

pub(crate) fn read(folder: &Path, project: &Path) -> Option<Image> {
    Image::read("snapshot.png", &read_file(&file(folder, project)).ok()?).ok()
}

pub(crate) fn forget(folder: &Path, project: &Path) {
    let _ = std::fs::remove_file(file(folder, project));
}
