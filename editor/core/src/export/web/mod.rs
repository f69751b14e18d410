//! A game as a static site: a page, the runtime, and one pack for each level.

mod index_page;
mod server;

use std::{io::Write, path::Path};

use flate2::{Compression, write::ZlibEncoder};
use ridgeline_formats::{
    Error, Result,
    export::{icon, notices},
    io::{
        pack,
        source::{Files, FolderSource, Source, read_file},
    },
};
pub use server::serve;

use super::content::PackContents;

pub(super) const INDEX: &str = "index.html";
const RUNTIME: &str = "runtime/game.wasm.zlib";
const ICON: &str = "icon.png";
const DATA: &str = "data";
/// `runtime/web/bind` stores each of the page's files in a custom section whose name begins so.
const PAGE_SECTION: &str = "page/";

/// All but the notices. `runtime` names `program` in an error.
pub(super) fn write_site(runtime: &Path, program: &[u8], contents: &PackContents) -> Result<Files> {
    let damaged =
        || Error::new(runtime.display(), "this runtime is damaged, or was not built by `scripts/runtime web`");
    let (module, mut page) = split_runtime(program).ok_or_else(damaged)?;
    let template = page.remove(INDEX).and_then(|bytes| String::from_utf8(bytes).ok()).ok_or_else(damaged)?;
    let mut site = Files::from_iter(page.into_iter().map(|(name, script)| (format!("runtime/{name}"), script)));
    let mut deflater = ZlibEncoder::new(Vec::new(), Compression::best());
    let deflated = deflater.write_all(&module).and_then(|()| deflater.finish());
    site.insert(RUNTIME.into(), deflated.map_err(|error| Error::io(runtime, &error))?);
    site.insert(ICON.into(), icon::draw(contents.icon.as_deref(), &contents.project.game.theme, 64).to_png()?);
    let names = (1..=contents.levels.len()).map(|number| format!("{DATA}/level-{number}.pack"));
    let packs = Vec::from_iter(names.chain([format!("{DATA}/wins.pack")]));
    for (name, files) in packs.iter().zip(contents.levels.iter().chain([&contents.wins])) {
        site.insert(name.clone(), pack::write_smallest(files)?);
    }
    let index = index_page::write(&template, &site, &packs, &contents.project.game, &contents.languages);
    site.insert(INDEX.into(), index.into_bytes());
    Ok(site)
}

/// The module, and the page's files that follow it. None if it is not WebAssembly.
fn split_runtime(program: &[u8]) -> Option<(Vec<u8>, Files)> {
    let mut rest = program;
    let (mut module, mut page) = (rest.split_off(..8)?.to_vec(), Files::new());
    while let [kind, after_kind @ ..] = rest {
        let whole = std::mem::replace(&mut rest, after_kind);
        let mut section = take_counted(&mut rest)?;
        let name = if *kind == 0 { std::str::from_utf8(take_counted(&mut section)?).ok()? } else { "" };
        match name.strip_prefix(PAGE_SECTION) {
            Some(file) => drop(page.insert(file.into(), section.into())),
            None => module.extend(&whole[..whole.len() - rest.len()]),
        }
    }
    Some((module, page))
}

/// Bytes that follow their count, which is in LEB128.
fn take_counted<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
    let digits = rest.split_off(..=rest.iter().take(5).position(|byte| byte & 0x80 == 0)?)?;
    let count = digits.iter().rev().fold(0_u64, |count, digit| count << 7 | u64::from(digit & 0x7f));
    rest.split_off(..usize::try_from(count).ok()?)
}

/// A file of `site` that is in `out` already, and is not from an earlier export.
pub(super) fn in_the_way<'a>(site: &'a Files, out: &Path) -> Option<&'a String> {
    let is_ours = read_file(&out.join(INDEX)).is_ok_and(|page| index_page::is_ours(&page));
    site.keys().find(|name| !is_ours && *name != notices::FILE_NAME && out.join(name).exists())
}

/// The packs of an earlier export's last levels, where the game has fewer now.
pub(super) fn left_over(site: &Files, out: &Path) -> Vec<String> {
    let names = FolderSource::new(out).list(DATA).into_iter().map(|entry| format!("{DATA}/{}", entry.name));
    let is_level = |name: &String| {
        name.starts_with(&format!("{DATA}/level-"))
            && read_file(&out.join(name)).is_ok_and(|bytes| pack::is_pack(&bytes))
    };
    names.filter(|name| !site.contains_key(name) && is_level(name)).collect()
}

/// A warning, if itch.io would refuse the site.
pub(super) fn beyond_limits(site: &Files) -> Option<String> {
    const MEGABYTE: usize = 1_000_000;
    let sizes = || site.values().map(Vec::len);
    (site.len() > 1000 || sizes().sum::<usize>() > 500 * MEGABYTE || sizes().any(|size| size > 200 * MEGABYTE)).then(
        || "itch.io takes at most 1,000 files and 500 MB, with 200 MB in one level, and this game is larger".into(),
    )
}
