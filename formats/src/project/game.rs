//! `game.ron`: what the game is called, the order of its levels, and how its screens look and sound.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Colour, GAME_FILE};
use crate::{
    AssetPath, Error, Result,
    text::{
        is_default,
        versioned::{self, Migration, Version, Versioned},
    },
};

/// How much of an id is used in its folder's name.
const MAX_ID_CHARS: usize = 48;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Game {
    pub version: Version<2>,
    pub title: String,
    /// A line below the title.
    pub tagline: String,
    /// Names the folder of the player's saves and options, so that they outlive a change of title. A game that has
    /// none takes its title when it is read.
    #[serde(skip_serializing_if = "is_default")]
    pub id: String,
    /// The tag of the language that the designer writes in. Empty for English.
    #[serde(skip_serializing_if = "is_default")]
    pub language: String,
    /// Folder names below `levels/`.
    pub levels: Vec<String>,
    /// Each former name of a level, with the present one, so that saved games still find it.
    #[serde(skip_serializing_if = "is_default")]
    pub renamed_levels: BTreeMap<String, String>,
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
    /// The icon of the game's window.
    pub icon: Option<AssetPath>,
    /// Loops behind the title screen, the ending and the credits.
    pub music: Option<AssetPath>,
    pub move_sound: Option<AssetPath>,
    pub accept_sound: Option<AssetPath>,
}

impl Default for Theme {
    fn default() -> Self {
        Self {
            accent: [255, 176, 46],
            text: [242, 240, 232],
            backdrop: [10, 14, 20],
            font: None,
            icon: None,
            music: None,
            move_sound: None,
            accept_sound: None,
        }
    }
}

impl Versioned for Game {
    const MIGRATIONS: &[Migration] = &[versioned::unchanged];
}

/// Lower-case words with a dash between them.
fn slug(name: &str, max_chars: usize) -> String {
    let name = name.to_lowercase();
    let words = name.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("-").chars().take(max_chars).collect()
}

impl Game {
    pub(super) fn read(bytes: &[u8]) -> Result<Self> {
        let mut game: Self = versioned::read(GAME_FILE, bytes)?;
        if game.levels.is_empty() {
            return Err(Error::new(GAME_FILE, "`levels` must name at least one level"));
        }
        if game.id.is_empty() {
            // A dash names the same folder as no words at all, and is not taken for a missing id.
            game.id = Some(slug(&game.title, usize::MAX)).filter(|id| !id.is_empty()).unwrap_or("-".into());
        }
        Ok(game)
    }

    /// Gives it an id that no other game has, from its title and a random number.
    pub fn generate_id(&mut self, random: u64) {
        self.id = slug(&format!("{} {:010x}", slug(&self.title, MAX_ID_CHARS - 11), random >> 24), MAX_ID_CHARS);
    }

    /// One folder name, valid on every system, for the player's saves and options.
    pub fn data_folder_name(&self) -> String {
        format!("ridgeline-game-{}", slug(if self.id.is_empty() { &self.title } else { &self.id }, MAX_ID_CHARS))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_with_no_id_keeps_the_folder_of_the_title_that_it_was_read_with() {
        let long = "x".repeat(47) + " and more";
        for (title, folder) in [("../Dust & Echoes: 山", "dust-echoes-山"), ("!", ""), (&long, &("x".repeat(47) + "-"))]
        {
            let game = Game::read(format!(r#"(version: 1, title: "{title}", levels: ["a"])"#).as_bytes()).unwrap();
            let retitled = versioned::write(GAME_FILE, &Game { title: "Other".into(), ..game }).unwrap();
            assert_eq!(Game::read(&retitled).unwrap().data_folder_name(), format!("ridgeline-game-{folder}"));
        }
        let given = Game::read(br#"(title: "Other", id: "Dust", levels: ["a"])"#).unwrap();
        assert_eq!(given.data_folder_name(), "ridgeline-game-dust");
    }

    #[test]
    fn new_ids_differ_however_long_the_title() {
        let mut game = Game { title: "word ".repeat(40), ..Game::default() };
        let [first, second] = [1 << 24, 2 << 24].map(|random| {
            game.generate_id(random);
            game.data_folder_name()
        });
        assert!(first != second && first.starts_with("ridgeline-game-word-word"));
    }
}
