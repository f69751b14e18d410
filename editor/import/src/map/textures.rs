//! Finds a map's textures, in the WADs that it lists and in folders of pictures, whatever their letter case.
//!
//! A map names its WADs by where they were on its author's machine, so each is looked for in the folders above the map.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use ridgeline_formats::{
    Result,
    images::{self, Image},
    io::source::read_file,
};

use super::{
    Map,
    wad::{self, Palette, QUAKE_PALETTE, Wad},
};

/// How many folders above a map are searched.
const MAX_ANCESTORS: usize = 7;
const WAD_FOLDERS: [&str; 6] = ["", "wads", "wad", "texture-wads", "textures", "gfx"];

#[derive(Clone, Debug, PartialEq)]
pub struct MapTexture {
    /// Its frames, one below another.
    pub image: Image,
    pub frames: u16,
    /// It came from a WAD.
    pub is_paletted: bool,
    /// Black but for the colours that Quake never darkens, if it has any. It has the same frames.
    pub fullbright: Option<Image>,
}

/// Each folder's files by their names in lower case. A folder is listed once.
#[derive(Default)]
struct Listings(BTreeMap<PathBuf, BTreeMap<String, PathBuf>>);

impl Listings {
    fn of(&mut self, folder: &Path) -> &BTreeMap<String, PathBuf> {
        self.0.entry(folder.into()).or_insert_with(|| {
            let entries = fs::read_dir(folder).into_iter().flatten().flatten();
            entries.map(|entry| (entry.file_name().to_string_lossy().to_lowercase(), entry.path())).collect()
        })
    }

    fn find(&mut self, folder: &Path, path: &str) -> Option<PathBuf> {
        path.split('/').filter(|part| !matches!(*part, "" | ".")).try_fold(folder.to_owned(), |folder, part| {
            let is_exact = || !part.contains(':') && folder.join(part).exists();
            match self.of(&folder).get(&part.to_lowercase()) {
                Some(_) if is_exact() => Some(folder.join(part)),
                None if part == ".." => folder.parent().map(Path::to_owned),
                found => found.cloned(),
            }
        })
    }
}

pub struct TextureFinder {
    wads: Vec<Wad>,
    palette: Palette,
    folders: Vec<PathBuf>,
    listings: Listings,
    pub warnings: Vec<String>,
}

/// A path that begins with two slashes names another machine, which a map from elsewhere must not make this one call.
fn local_absolute(path: &str) -> Option<PathBuf> {
    Some(PathBuf::from(path)).filter(|it| !path.starts_with("//") && it.is_absolute() && it.exists())
}

impl TextureFinder {
    pub fn new(file: &Path, map: &Map) -> Self {
        let file = fs::canonicalize(file).unwrap_or_else(|_| file.into());
        let above = Vec::from_iter(file.ancestors().skip(1).take(MAX_ANCESTORS));
        let listed = |key: &str| {
            let list = map.worldspawn().and_then(|world| world.get(key)).unwrap_or_default().replace('\\', "/");
            Vec::from_iter(list.split(';').map(|path| path.trim().to_owned()).filter(|path| !path.is_empty()))
        };
        let (mut listings, mut warnings, mut wad_files) = (Listings::default(), Vec::new(), Vec::new());
        // As in a compiler, the last one listed has the last word.
        for path in [listed("_wad"), listed("wad")].concat().iter().rev() {
            match local_absolute(path).or_else(|| find_wad(&mut listings, &above, path)) {
                Some(found) => wad_files.push(found),
                None => warnings.push(format!("the WAD {path} was not found; put it beside the map")),
            }
        }
        let beside = above.first().map(|folder| listings.of(folder).clone()).unwrap_or_default();
        wad_files.extend(beside.into_iter().filter(|(name, _)| name.ends_with(".wad")).map(|(_, path)| path));
        let mut wads = Vec::new();
        for (_, path) in wad_files.iter().enumerate().filter(|(at, path)| !wad_files[..*at].contains(path)) {
            match read_file(path).and_then(|bytes| Wad::parse(&path.display().to_string(), bytes)) {
                Ok(wad) => wads.push(wad),
                Err(error) => warnings.push(error.to_string()),
            }
        }
        let mut nearest = |path: &str| above.iter().find_map(|folder| listings.find(folder, path));
        let own_palette = nearest("palette.lmp").or_else(|| nearest("gfx/palette.lmp"));
        let own_palette = own_palette.and_then(|path| wad::palette_in(&read_file(&path).ok()?));
        let palette = own_palette.or_else(|| wads.iter().find_map(|wad| wad.palette)).unwrap_or(QUAKE_PALETTE);

        let mut folders = Vec::new();
        for collection in listed("_tb_textures").iter().filter_map(|it| local_absolute(it).or_else(|| nearest(it))) {
            // A texture's name usually begins with its collection's.
            folders.extend(collection.ancestors().take(2).map(Path::to_owned));
        }
        folders.extend(above.iter().filter_map(|folder| listings.find(folder, "textures")));
        folders.extend(above.first().map(|folder| folder.to_path_buf()));
        Self { wads, palette, folders, listings, warnings }
    }

    /// The name in lower case. Every frame of an animation has that of its first: `+0`, or `+a` for a second set.
    pub fn key(name: &str) -> String {
        let name = name.to_lowercase().replace('\\', "/");
        match frame_of(&name) {
            Some((at, frames)) => format!("{}{}{}", &name[..at], &frames[..1], &name[at + 1..]),
            None => name,
        }
    }

    /// With all of its frames. One that is damaged adds a warning.
    pub fn find(&mut self, name: &str) -> Option<MapTexture> {
        let name = Self::key(name);
        let Some((at, frames)) = frame_of(&name) else { return self.frame(&name) };
        let names = frames.chars().map(|frame| format!("{}{frame}{}", &name[..at], &name[at + 1..]));
        names.filter_map(|name| self.frame(&name)).reduce(|mut strip, next| {
            let (width, height) = (strip.image.width, strip.image.height / u32::from(strip.frames));
            if (strip.image.height + height) as usize <= images::MAX_SIDE as usize {
                if strip.fullbright.is_some() || next.fullbright.is_some() {
                    let black = |height| Image::from_fn(width, height, |_, _| [0, 0, 0, 255]);
                    let glow = strip.fullbright.get_or_insert_with(|| black(strip.image.height));
                    glow.pixels.extend(&next.fullbright.unwrap_or_else(|| black(height)).resized(width, height).pixels);
                    glow.height += height;
                }
                strip.image.pixels.extend(&next.image.resized(width, height).pixels);
                (strip.image.height, strip.frames) = (strip.image.height + height, strip.frames + 1);
            }
            strip
        })
    }

    fn frame(&mut self, name: &str) -> Option<MapTexture> {
        let in_wad = self.wads.iter().find_map(|wad| wad.texture(name, &self.palette));
        let found = in_wad.or_else(|| self.picture_file(name).map(|file| read_picture(&file)))?;
        found.map_err(|error| self.warnings.push(error.to_string())).ok()
    }

    fn picture_file(&mut self, name: &str) -> Option<PathBuf> {
        (!name.split('/').any(|part| part == "..")).then_some(())?;
        let spelt_out = name.replace('*', "star_").replace('+', "plus_");
        let stems = [name.into(), name.replace('*', "#"), spelt_out];
        let extensions = || images::EXTENSIONS.iter().chain(crate::image::EXTENSIONS);
        let files = Vec::from_iter(stems.iter().flat_map(|stem| extensions().map(move |it| format!("{stem}.{it}"))));
        self.folders.iter().find_map(|folder| files.iter().find_map(|file| self.listings.find(folder, file)))
    }
}

/// Where the name of an animation's frame has its number or letter, and all that this could be.
fn frame_of(name: &str) -> Option<(usize, &'static str)> {
    let start = name.rfind('/').map_or(0, |slash| slash + 1);
    let frame = name[start..].strip_prefix('+')?.chars().next()?;
    Some((start + 1, ["0123456789", "abcdefghij"].into_iter().find(|frames| frames.contains(frame))?))
}

/// Tries the whole path first, and then less and less of its beginning.
fn find_wad(listings: &mut Listings, above: &[&Path], path: &str) -> Option<PathBuf> {
    let parts = Vec::from_iter(path.split('/'));
    let tails = (parts.len().saturating_sub(16)..parts.len()).map(|start| parts[start..].join("/"));
    let name = parts.last()?;
    let mut guesses = tails.chain(WAD_FOLDERS.map(|folder| format!("{folder}/{name}")));
    guesses.find_map(|path| above.iter().find_map(|folder| listings.find(folder, &path).filter(|it| it.is_file())))
}

fn read_picture(file: &Path) -> Result<MapTexture> {
    let (name, bytes) = (file.display().to_string(), read_file(file)?);
    let image = Image::read(&name, &crate::image::to_png(&name, &bytes)?.unwrap_or(bytes))?;
    Ok(MapTexture { image, frames: 1, is_paletted: false, fullbright: None })
}
