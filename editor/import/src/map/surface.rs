//! What a texture's name, and Quake 2's flags, say about a face.

use super::MapFace;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Liquid {
    Water,
    Slime,
    Lava,
    /// A teleporter's shimmer, which is walked through.
    Portal,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    Textured,
    /// A face that has not been given a texture yet.
    Blank,
    Sky,
    /// Not drawn.
    Skip,
    Clip,
    /// Its brush is only advice to a compiler.
    Hint,
    Liquid {
        kind: Liquid,
        is_drawn: bool,
    },
}

impl Surface {
    pub fn named(texture: &str) -> Self {
        let name = texture.rsplit(['/', '\\']).next().unwrap_or_default().to_lowercase();
        // A file's name can't hold a star, so # stands for it.
        if let Some(name) = name.strip_prefix(['*', '!', '#']) {
            let kinds = [("lava", Liquid::Lava), ("slime", Liquid::Slime), ("tele", Liquid::Portal)];
            let kind = kinds.into_iter().find(|(start, _)| name.starts_with(start)).map_or(Liquid::Water, |it| it.1);
            return Self::Liquid { kind, is_drawn: !name.ends_with("skip") };
        }
        match name.as_str() {
            "" | "__tb_empty" => Self::Blank,
            "skip" | "nodraw" | "null" | "caulk" | "bevel" | "trigger" | "aaatrigger" => Self::Skip,
            "clip" | "playerclip" | "weapclip" => Self::Clip,
            "hint" | "hintskip" | "origin" | "areaportal" | "monsterclip" => Self::Hint,
            _ if name.starts_with("sky") => Self::Sky,
            _ => Self::Textured,
        }
    }

    pub fn of(face: &MapFace) -> Self {
        let ([contents, surface], named) = (face.flags, Self::named(&face.texture));
        let liquid = |kind| Self::Liquid { kind, is_drawn: surface & 0x80 == 0 };
        match named {
            Self::Textured if contents & 0x8 != 0 => liquid(Liquid::Lava),
            Self::Textured if contents & 0x10 != 0 => liquid(Liquid::Slime),
            Self::Textured if contents & 0x20 != 0 => liquid(Liquid::Water),
            Self::Textured if contents & 0x1_0000 != 0 => Self::Clip,
            Self::Textured if surface & 0x4 != 0 => Self::Sky,
            Self::Textured if surface & 0x100 != 0 => Self::Hint,
            Self::Textured if surface & 0x280 != 0 => Self::Skip,
            _ => named,
        }
    }

    /// Whether its picture is ever seen.
    pub fn needs_picture(self) -> bool {
        matches!(self, Self::Textured | Self::Sky | Self::Liquid { is_drawn: true, .. })
    }
}
