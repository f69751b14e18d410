//! Reads a folder or a zip file as one pack of assets.

mod archive;
mod builder;
mod layout;
mod licence;
mod models;
mod selection;
mod tree;

use std::{
    fs::{self, File},
    io::Read,
    path::Path,
};

use ridgeline_formats::{Error, Result, portable_name, project::GAME_FILE};

use super::{bundle::folder_name, incoming::Incoming};
use builder::PackBuilder;
use selection::{Selection, telling_words};
use tree::FileTree;

/// An import is held in memory until it is saved.
const MAX_BYTES: usize = 2 << 30;
const MAX_LISTED_CAUSES: usize = 5;
/// The share of the time that goes on reading files. The rest goes on loading the models.
const READING: f32 = 0.6;

pub(super) fn is_pack(file: &Path) -> bool {
    let mut start = [0; 4];
    let is_read = file.is_file() && File::open(file).and_then(|mut file| file.read_exact(&mut start)).is_ok();
    file.is_dir() || (is_read && matches!(&start, b"PK\x03\x04" | b"PK\x05\x06" | b"PK\x07\x08"))
}

pub(super) fn read(pack: &Path, progress: &dyn Fn(f32) -> bool) -> Result<Incoming> {
    let error = |cause: &str| Error::new(pack.display(), cause);
    let report = |done: f32| if progress(done) { Ok(()) } else { Err(error("the import was cancelled")) };
    if pack.join(GAME_FILE).exists() {
        return Err(error("this is a Ridgeline project; open it, or import a folder of its assets"));
    }
    let (name, tree, wanted) = open(pack)?;
    let paths = Vec::from_iter(tree.paths());
    let Selection { assets, unread } =
        selection::select(&Vec::from_iter(paths.iter().filter(|it| it.starts_with(&wanted)).cloned()));
    let licences = licence::find_all(&tree, &paths);

    let mut builder = PackBuilder::new(&tree, &licences);
    for (done, versions) in assets.iter().enumerate() {
        report(READING * done as f32 / assets.len() as f32)?;
        builder.add(versions);
        if builder.bytes() > MAX_BYTES {
            return Err(error(&format!("its assets take more than {} GB; import a part of it", MAX_BYTES >> 30)));
        }
    }
    let mut incoming = builder.finish(name);
    models::load_and_scale(&mut incoming, &|done| report(READING + (1.0 - READING) * done))?;
    let repeated = assets.iter().filter(|versions| versions.len() > 1).count();
    incoming.notes.extend(
        (repeated > 0).then(|| format!("It has {repeated} in several formats or copies, and the best was taken")),
    );
    if let Some(first) = unread.first() {
        let others = if unread.len() > 1 { format!(", as were {} more", unread.len() - 1) } else { String::new() };
        incoming.warnings.push(format!("{first} was left out{others}: export it as glTF or FBX"));
    }
    if incoming.assets.is_empty() {
        let causes = incoming.refused.iter().map(ToString::to_string).chain(incoming.warnings).take(MAX_LISTED_CAUSES);
        let causes: String = causes.map(|cause| format!("\n{cause}")).collect();
        return Err(error(&format!("this holds no model, texture, sky, sound or font that can be imported{causes}")));
    }
    Ok(incoming)
}

/// The pack's name, its files, and the folder of them that was asked for.
fn open(pack: &Path) -> Result<(String, FileTree, String)> {
    let whole = std::path::absolute(pack).map_err(|error| Error::io(pack, &error))?;
    let whole = if whole.file_name().is_some() { whole } else { whole.canonicalize().unwrap_or(whole) };
    let download = download_around(&whole).unwrap_or(&whole);
    let name = if download.is_dir() { download.file_name() } else { download.file_stem() }.unwrap_or_default();
    let name = folder_name(without_copy_number(&name.to_string_lossy()));
    let below = whole.iter().skip(download.iter().count()).map(|step| portable_name(&step.to_string_lossy()) + "/");
    let wanted = format!("{name}/{}", String::from_iter(below));
    Ok((name.clone(), FileTree::open(download, &name)?, wanted))
}

/// The download that a folder such as `Models/GLB format` is a part of, which has its licence and its textures.
fn download_around(folder: &Path) -> Option<&Path> {
    let is_plain =
        |folder: &&Path| folder.file_name().is_some_and(|it| telling_words(&it.to_string_lossy()).is_empty());
    let has_licence = |folder: &&Path| {
        let mut files = fs::read_dir(folder).into_iter().flatten().flatten().filter(|entry| entry.path().is_file());
        files.any(|entry| licence::is_licence_name(&(&*entry.file_name().to_string_lossy()).into()))
    };
    let above = folder.ancestors().take_while(is_plain).filter_map(Path::parent);
    std::iter::once(folder).chain(above).find(has_licence).filter(|it| folder.is_dir() && !it.join(GAME_FILE).exists())
}

/// A browser calls the second download of `pack.zip` `pack (1).zip`.
fn without_copy_number(name: &str) -> &str {
    let numbered = name.strip_suffix(')').and_then(|name| name.rsplit_once('('));
    numbered.filter(|(_, number)| number.parse::<u8>().is_ok()).map_or(name, |(name, _)| name)
}
