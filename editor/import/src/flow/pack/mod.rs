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
    path::{Path, PathBuf},
};

use ridgeline_formats::{AssetPath, Error, Result, project::GAME_FILE};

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
    let (name, tree) = open(pack)?;
    let paths = Vec::from_iter(tree.paths());
    let Selection { assets, unread } = selection::select(&paths);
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

/// The pack's name and its files.
fn open(pack: &Path) -> Result<(String, FileTree)> {
    let whole = std::path::absolute(pack).map_err(|error| Error::io(pack, &error))?;
    let whole = if whole.file_name().is_some() { whole } else { whole.canonicalize().unwrap_or(whole) };
    let download = download_around(&whole);
    let named = download.as_ref().and_then(|licence| licence.parent()).unwrap_or(&whole);
    let name = if named.is_dir() { named.file_name() } else { named.file_stem() }.unwrap_or_default().to_string_lossy();
    let name = folder_name(without_copy_number(&name));
    let mut tree = FileTree::open(pack, &name)?;
    if let Some(file) = download {
        tree.add_file(&AssetPath::join(&name, &file.file_name().unwrap_or_default().to_string_lossy()), file);
    }
    Ok((name, tree))
}

/// The licence file of the download that a folder such as `Models/GLB format` is a part of.
fn download_around(folder: &Path) -> Option<PathBuf> {
    let is_plain =
        |folder: &&Path| folder.file_name().is_some_and(|it| telling_words(&it.to_string_lossy()).is_empty());
    let licence_in = |folder: &Path| {
        let files = fs::read_dir(folder).ok()?.flatten().filter(|entry| entry.path().is_file());
        let is_licence =
            |entry: &fs::DirEntry| licence::is_licence_name(&(&*entry.file_name().to_string_lossy()).into());
        files.filter(is_licence).map(|entry| entry.path()).min()
    };
    let mut above = folder.ancestors().take_while(is_plain).filter_map(Path::parent);
    (folder.is_dir() && licence_in(folder).is_none()).then(|| above.find_map(licence_in)).flatten()
}

/// A browser calls the second download of `pack.zip` `pack (1).zip`.
fn without_copy_number(name: &str) -> &str {
    let numbered = name.strip_suffix(')').and_then(|name| name.rsplit_once('('));
    numbered.filter(|(_, number)| number.parse::<u8>().is_ok()).map_or(name, |(name, _)| name)
}
