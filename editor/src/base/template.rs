//! What a new project can start from.

use ridgeline_editor_core::rooms::indoor_template;
use ridgeline_formats::{Result, io::source::Files};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
pub(crate) enum Template {
    /// One small playable level, with the starter kit
    Blank,
    /// One lit room and no terrain, to draw a floor plan from, with the starter kit
    Indoor,
    /// A campaign of three levels to play, learn from and change, with the starter kit
    Demo,
    /// A labelled room for each behaviour and for each example script, with the starter kit
    Gallery,
}

impl Template {
    pub(crate) const ALL: [Self; 4] = [Self::Blank, Self::Indoor, Self::Demo, Self::Gallery];

    pub(crate) fn files(self) -> Result<Files> {
        match self {
            Self::Blank => Ok(ridgeline_assets::blank()),
            Self::Indoor => indoor_template(ridgeline_assets::blank()),
            Self::Demo => Ok(ridgeline_assets::demo()),
            Self::Gallery => Ok(ridgeline_assets::gallery()),
        }
    }

    pub(crate) fn folder_name(self) -> &'static str {
        match self {
            Self::Blank => "My Game",
            Self::Indoor => "My Dungeon",
            Self::Demo => "Ridgeline Demo",
            Self::Gallery => "Ridgeline Gallery",
        }
    }

    pub(crate) fn name_and_description(self) -> (&'static str, &'static str) {
        match self {
            Self::Blank => {
                ("Blank game", "One small valley that already plays, and the whole starter kit to fill it with.")
            }
            Self::Indoor => ("Indoor game", "One lit room and no terrain. Draw the rest of the floor plan round it."),
            Self::Demo => {
                ("Demo campaign", "Three finished levels with keys, ambushes and a boss. Play it, then take it apart.")
            }
            Self::Gallery => {
                ("Gallery", "A room for each mechanic, from jump pads to a grappling hook. Copy what you like.")
            }
        }
    }
}
