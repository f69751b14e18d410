use super::{Field, NameKind, TextKind, Visit, Visitor, media, presentation, sounds};
use crate::{
    import_settings::{AttachedModel, ClipSettings, ImportSettings, ImportTable},
    io::path::AssetKind,
    model::{Marker, MarkerKind},
    project::{Credit, Game, Project, Theme},
};

impl Visit for Project {
    fn visit(&mut self, visitor: Visitor) {
        let Self { game, definitions, imports } = self;
        game.visit(visitor);
        definitions.visit(visitor);
        let entries = std::mem::take(imports).into_iter().map(|(mut path, mut settings)| {
            // How an asset is loaded is up to what uses it.
            visitor(Field::Asset(AssetKind::File, &mut path));
            settings.visit(visitor);
            (path, settings)
        });
        *imports = ImportTable::from_iter(entries);
    }
}

impl Visit for Game {
    fn visit(&mut self, visitor: Visitor) {
        let Self { version: _, title, tagline, id: _, language: _, levels, renamed_levels, ending, credits, theme } =
            self;
        for (kind, text) in [(TextKind::Title, title), (TextKind::Tagline, tagline), (TextKind::Ending, ending)] {
            visitor(Field::Text(kind, text));
        }
        for level in levels.iter_mut().chain(renamed_levels.values_mut()) {
            visitor(Field::Name(NameKind::Level, level));
        }
        for Credit { role, names } in credits {
            visitor(Field::Text(TextKind::CreditRole, role));
            names.iter_mut().for_each(|name| visitor(Field::Text(TextKind::CreditName, name)));
        }
        let Theme { accent, text, backdrop, font, icon, music, move_sound, accept_sound } = theme;
        presentation(visitor, [accent, text, backdrop]);
        media(visitor, AssetKind::File, [font]);
        media(visitor, AssetKind::Texture, [icon]);
        sounds(visitor, [music, move_sound, accept_sound]);
    }
}

impl Visit for ImportSettings {
    fn visit(&mut self, visitor: Visitor) {
        #[rustfmt::skip]
        let Self {
            scale: _, up: _, facing: _, origin: _, skin, body_parts: _, hidden_parts: _, pixelated, unlit, frames,
            surface, colour_key, volume: _, volume_fit: _, module, light, attached, clip_files, clip_names: _, best_clips: _,
            clips, author, licence, licence_file,
        } = self;
        surface.visit(visitor);
        presentation(visitor, [skin, pixelated, unlit, frames, surface, colour_key]);
        visitor(Field::EditorOnly(module));
        light.visit(visitor);
        visitor(Field::EditorOnly(light));
        for AttachedModel { model, bone: _, position: _, rotation: _ } in attached {
            visitor(Field::Asset(AssetKind::Model, model));
        }
        for file in clip_files {
            visitor(Field::Asset(AssetKind::Model, file));
        }
        clips.visit(visitor);
        visitor(Field::Text(TextKind::Attribution, author));
        visitor(Field::Text(TextKind::Attribution, licence));
        media(visitor, AssetKind::File, [licence_file]);
    }
}

impl Visit for ClipSettings {
    fn visit(&mut self, visitor: Visitor) {
        let Self { name: _, frames: _, speed: _, looping: _, role: _, markers, ground_speed: _, blend: _, hidden: _ } =
            self;
        for Marker { frame: _, kind } in markers.iter_mut().flatten() {
            match kind {
                MarkerKind::Strike | MarkerKind::Footstep => {}
                MarkerKind::Sound(sound) => visitor(Field::Asset(AssetKind::Sound, sound)),
            }
        }
    }
}
