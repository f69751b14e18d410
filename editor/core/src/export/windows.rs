//! Puts the game's icon on its executable, where Windows shows it.

use std::error::Error;

use editpe::Image;

pub(super) fn with_icon(program: &[u8], ico: &[u8]) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut image = Image::parse(program)?;
    let mut resources = image.resource_directory().cloned().unwrap_or_default();
    resources.set_main_icon(ico)?;
    image.set_resource_directory(resources)?;
    Ok(image.data().to_vec())
}
