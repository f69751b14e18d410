//! `game.ron`: what the game is called, the order of its levels, and how its screens look and sound.

use serde::{Deserialize, Serialize};

use super::Colour;
use crate::{
    AssetPath, Error, Result,
    path::AssetKind,
    text::{Version, is_default},
};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Game {
    pub version: Version,
    pub title: String,
    /// A line below the title.
    pub tagline: String,
    /// Names the folder of the player's saves and options, so that they outlive a change of title.
    #[serde(skip_serializing_if = "is_default")]
    pub id: String,
    /// Folder names below `levels/`.
    pub levels: Vec<String>,
    /// Shown after the last level.
    pub ending: String,
    pub credits: Vec<Credit>,
    pub theme: Theme,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Credit {
    pub role: String,
    pub names: Vec<String>,
}

/// How the menus and the HUD look and sound.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Theme {
    pub accent: Colour,
    pub text: Colour,
    pub backdrop: Colour,
    /// A TrueType or OpenType file.
    pub font: Option<AssetPath>,
    /// The picture on the game's window.
    pub icon: Option<AssetPath>,
    /// Loops behind the title screen, the ending and the credits.
    pub music: Option<AssetPath>,
    pub move_sound: Option<AssetPath>,
    pub accept_sound: Option<AssetPath>,
}

impl Default for Theme {
    fn default() -> Self {
        let (font, icon, music, move_sound, accept_sound) = Default::default();
        Self {
            accent: [255, 176, 46],
            text: [242, 240, 232],
            backdrop: [10, 14, 20],
            font,
            icon,
            music,
            move_sound,
            accept_sound,
        }
    }
}

impl Game {
    pub fn asset_paths(&self) -> Vec<(AssetKind, AssetPath)> {
        let Theme { font, icon, music, move_sound, accept_sound, .. } = self.theme.clone();
        let sounds = [music, move_sound, accept_sound].into_iter().flatten().map(|path| (AssetKind::Sound, path));
        sounds
            .chain(font.map(|path| (AssetKind::File, path)))
            .chain(icon.map(|path| (AssetKind::Picture, path)))
            .collect()
    }

    /// One folder name, valid on every system, for the player's saves and options.
    pub fn data_folder_name(&self) -> String {
        let name = if self.id.is_empty() { &self.title } else { &self.id }.to_lowercase();
        let words: Vec<&str> =
            name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        "ridgeline-game-".chars().chain(words.join("-").chars().take(48)).collect()
    }

    pub(super) fn validate(&self) -> Result<()> {
        if self.levels.is_empty() {
            return Err(Error::new(super::GAME_FILE, "`levels` must name at least one level"));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_data_folder_is_one_plain_name_that_the_id_pins() {
        let game = Game { title: "../Dust & Echoes: 山".into(), ..Default::default() };
        assert_eq!(game.data_folder_name(), "ridgeline-game-dust-echoes-山");
        assert_eq!(Game { id: "dust".into(), ..game }.data_folder_name(), "ridgeline-game-dust");
    }

    #[test]
    fn the_blank_game_lists_its_sounds_and_font_for_export() {
        let mut game: Game = crate::text::read("game.ron", include_bytes!("../../../assets/blank/game.ron")).unwrap();
        game.theme.font = Some("assets/face.ttf".into());
        let paths = game.asset_paths();
        assert!(paths.contains(&(AssetKind::Sound, "assets/music/title.wav".into())));
        assert!(paths.contains(&(AssetKind::File, "assets/face.ttf".into())));
    }
}
