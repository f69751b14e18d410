//! The layout of a game for macOS, which is one `.app` folder.

use std::path::Path;

use crate::project::Game;

pub const EXTENSION: &str = ".app";
pub const PROGRAMS: &str = "Contents/MacOS";
pub const RESOURCES: &str = "Contents/Resources";
pub const INFO: &str = "Contents/Info.plist";
pub const ICON: &str = "icon.icns";

/// The bundle that `executable` is the program of.
pub fn around(executable: &Path) -> Option<&Path> {
    executable.parent().filter(|folder| folder.ends_with(PROGRAMS))?.ancestors().nth(2)
}

/// The `Info.plist` of a bundle whose program is named `program`.
pub fn info(game: &Game, program: &str) -> Vec<u8> {
    // An identifier may hold only ASCII letters, digits, hyphens and dots.
    let to_ascii = |letter: char| if letter.is_ascii() { letter.into() } else { format!("{:x}", u32::from(letter)) };
    let identifier = format!("games.{}", game.data_folder_name().chars().map(to_ascii).collect::<String>());
    let entries = [
        ("CFBundleName", game.title.as_str()),
        ("CFBundleIdentifier", &identifier),
        ("CFBundleExecutable", program),
        ("CFBundleIconFile", ICON),
        ("CFBundlePackageType", "APPL"),
        ("CFBundleInfoDictionaryVersion", "6.0"),
        ("CFBundleShortVersionString", "1.0"),
        ("CFBundleVersion", "1"),
        ("LSMinimumSystemVersion", "11.0"),
        ("LSApplicationCategoryType", "public.app-category.action-games"),
    ];
    let entries =
        entries.map(|(key, value)| format!("  <key>{key}</key><string>{}</string>\n", escape(value))).concat();
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<plist version=\"1.0\">\n<dict>\n\
         {entries}  <key>NSHighResolutionCapable</key><true/>\n</dict>\n</plist>\n"
    )
    .into_bytes()
}

/// XML has no way to write most control characters.
fn escape(text: &str) -> String {
    let text = text.replace(|letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'), " ");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_title_stays_text_and_any_id_gives_a_valid_identifier() {
        let game = Game { title: "R&D </string>\u{1}山".into(), id: "山 1".into(), ..Game::default() };
        let info = String::from_utf8(info(&game, "R-D")).unwrap();
        assert!(info.contains("<string>R&amp;D &lt;/string&gt; 山</string>"), "{info}");
        assert!(info.contains("<string>games.ridgeline-game-5c71-1</string>"), "{info}");
    }

    #[test]
    fn only_a_program_in_a_bundle_has_one_around_it() {
        assert_eq!(around(Path::new("/games/A.app/Contents/MacOS/A")), Some(Path::new("/games/A.app")));
        assert_eq!(around(Path::new("/games/MacOS/A")), None);
    }
}
