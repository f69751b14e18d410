//! The pages of the Game screen.

use ridgeline_editor_core::gamedata::Category;

use crate::theme::icon;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Page {
    #[default]
    Levels,
    Script,
    Title,
    Credits,
    Player,
    Entries(Category),
    Sounds,
    Effects,
}

impl Page {
    pub(crate) const SECTIONS: [(&str, &[Self]); 3] = [
        ("Campaign", &[Self::Levels, Self::Script, Self::Title, Self::Credits]),
        (
            "Rules",
            &[
                Self::Player,
                Self::Entries(Category::Weapon),
                Self::Entries(Category::Enemy),
                Self::Entries(Category::Pickup),
                Self::Entries(Category::Ammunition),
                Self::Entries(Category::Key),
            ],
        ),
        ("Presentation", &[Self::Sounds, Self::Effects]),
    ];

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        Self::SECTIONS.into_iter().flat_map(|(_, pages)| pages).copied()
    }

    pub(crate) fn icon_and_name(self) -> (&'static str, &'static str) {
        match self {
            Self::Levels => (icon::MAP_TRIFOLD, "Levels"),
            Self::Script => (icon::CHAT_TEXT, "Dialogue and objectives"),
            Self::Title => (icon::MONITOR_PLAY, "Title screen"),
            Self::Credits => (icon::SCROLL, "Ending and credits"),
            Self::Player => (icon::PERSON_SIMPLE_RUN, "Player and difficulty"),
            Self::Entries(Category::Weapon) => (icon::CROSSHAIR, "Weapons"),
            Self::Entries(Category::Enemy) => (icon::SKULL, "Enemies and friends"),
            Self::Entries(Category::Pickup) => (icon::FIRST_AID_KIT, "Pickups"),
            Self::Entries(Category::Ammunition) => (icon::STACK, "Ammunition"),
            Self::Entries(Category::Key) => (icon::KEY, "Keys"),
            Self::Sounds => (icon::MUSIC_NOTES, "Music and sounds"),
            Self::Effects => (icon::SPARKLE, "Effects and icons"),
        }
    }
}
