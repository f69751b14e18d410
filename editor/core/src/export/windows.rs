//! Puts the game's icon on its executable, where Windows shows it.

use std::error::Error;

use editpe::Image;
use ridgeline_formats::io::source::Files;

/// Returns a warning if it can't.
pub(super) fn add_icon(game: &mut Files, name: &str, ico: &[u8]) -> Option<String> {
    let program = game.get_mut(name)?;
    let error = with_icon(program, ico).map(|with_icon| *program = with_icon).err()?;
    Some(format!("{name} has no icon in the file manager ({error})"))
}

fn with_icon(program: &[u8], ico: &[u8]) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut image = Image::parse(program)?;
    let mut resources = image.resource_directory().cloned().unwrap_or_default();
    resources.set_main_icon(ico)?;
    image.set_resource_directory(resources)?;
    Ok(image.data().to_vec())
}
