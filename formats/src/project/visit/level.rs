use super::{
    Field, ItemKind, NameKind, TextKind, Visit, Visitor, definition_names, media, numbers, optional_definition,
    presentation, sounds, vector, visit_name, visit_reference,
};
use crate::{
    io::path::AssetKind,
    project::{
        Environment, Level, Movement, Terrain, TerrainLayer,
        definitions::DefKind,
        light::{CarriedLight, Torch},
        object::{Billboard, Breakable, DoorMotion, Enemy, Interior, Light, Object, ObjectKind, Patrol, Pickup, Prop},
        ranges,
        waypoint::{PatrolRoute, PatrolStop, Waypoint, WaypointLink},
    },
};

impl Visit for Level {
    fn visit(&mut self, visitor: Visitor) {
        #[rustfmt::skip]
        let Self {
            version: _, title, briefing, loadout, music, scripts, environment, terrain, objects, waypoints, links,
            routes, triggers,
        } = self;
        visitor(Field::Text(TextKind::Title, title));
        visitor(Field::Text(TextKind::Briefing, briefing));
        loadout.visit(visitor);
        music.visit(visitor);
        scripts.visit(visitor);
        environment.visit(visitor);
        terrain.visit(visitor);
        objects.visit(visitor);
        waypoints.visit(visitor);
        links.visit(visitor);
        routes.visit(visitor);
        triggers.visit(visitor);
    }
}

impl Visit for Environment {
    fn visit(&mut self, visitor: Visitor) {
        let Self { sky, sun_yaw, sun_elevation, sunlight, ambient, fog, water, weather, movement, grade } = self;
        grade.visit(visitor);
        visitor(Field::Presentation(grade));
        media(visitor, AssetKind::Sky, [sky]);
        presentation(visitor, [sun_yaw, sun_elevation, sunlight, ambient, fog]);
        numbers(visitor, ranges::POSITION, water);
        weather.visit(visitor);
        visitor(Field::Presentation(weather));
        movement.visit(visitor);
    }
}

impl Visit for Movement {
    fn visit(&mut self, visitor: Visitor) {
        let Self { height, radius, speed, run_factor, jump_height, step_height, gravity, safe_fall } = self;
        numbers(visitor, ranges::PLAYER_HEIGHT, [&mut *height]);
        numbers(visitor, ranges::PLAYER_RADIUS, [radius]);
        numbers(visitor, ranges::SPEED, [speed]);
        numbers(visitor, ranges::SPEED_FACTOR, [run_factor]);
        numbers(visitor, ranges::JUMP_HEIGHT, [jump_height]);
        numbers(visitor, ranges::step_height(*height), [step_height]);
        numbers(visitor, ranges::GRAVITY, [gravity]);
        numbers(visitor, ranges::SAFE_FALL, [safe_fall]);
    }
}

impl Visit for Terrain {
    fn visit(&mut self, visitor: Visitor) {
        let Self { cell, range: (low, high), layers, holes: _, heights: _, conflicts, is_absent: _ } = self;
        numbers(visitor, ranges::CELL, [cell]);
        numbers(visitor, ranges::POSITION, [low, high]);
        layers.visit(visitor);
        visitor(Field::Presentation(layers));
        visitor(Field::EditorOnly(conflicts));
    }
}

impl Visit for TerrainLayer {
    fn visit(&mut self, visitor: Visitor) {
        let Self { id: _, texture, size, slope, height, paint } = self;
        visitor(Field::Asset(AssetKind::Texture, texture));
        numbers(visitor, ranges::LAYER_SIZE, [size]);
        presentation(visitor, [slope, height, paint]);
    }
}

impl Visit for Object {
    fn visit(&mut self, visitor: Visitor) {
        #[rustfmt::skip]
        let Self {
            name, kind, position, rotation, scale, fixed, group, dormant: _, not_on: _, skippable, behaviours, scripts,
            light, off: _, hidden, locked,
        } = self;
        visitor(Field::EditorOnly(name));
        kind.visit(visitor);
        visitor(Field::Position(position));
        vector(visitor, ranges::ROTATION, rotation);
        vector(visitor, ranges::SCALE, scale);
        if !group.is_empty() {
            let mut groups: Vec<String> = group.split('/').map(String::from).collect();
            groups.retain_mut(|group| visit_name(visitor, NameKind::Group, group));
            *group = groups.join("/");
        }
        behaviours.visit(visitor);
        scripts.visit(visitor);
        light.visit(visitor);
        visitor(Field::Presentation(light));
        for flag in [fixed, skippable, hidden, locked] {
            visitor(Field::EditorOnly(flag));
        }
    }
}

impl Visit for ObjectKind {
    fn visit(&mut self, visitor: Visitor) {
        match self {
            Self::Prop(prop) => prop.visit(visitor),
            Self::Billboard(Billboard { texture, mode }) => {
                visitor(Field::Asset(AssetKind::Texture, texture));
                visitor(Field::Presentation(mode));
            }
            Self::Enemy(Enemy { kind, patrol }) => {
                visitor(Field::Name(NameKind::Definition(DefKind::Enemy), kind));
                let is_kept = match patrol {
                    Patrol::Nearby | Patrol::Stand => true,
                    Patrol::Route(route) => visit_reference(visitor, ItemKind::Route, route),
                };
                if !is_kept {
                    *patrol = Patrol::Nearby;
                }
            }
            Self::Pickup(Pickup { kind }) => visitor(Field::Name(NameKind::Definition(DefKind::Pickup), kind)),
            Self::Light(light) => light.visit(visitor),
            Self::Interior(interior) => {
                let Interior { ambient: _, fog: _, visibility } = interior;
                numbers(visitor, ranges::VISIBILITY, [visibility]);
                visitor(Field::Presentation(interior));
            }
            Self::Emitter(emitter) => emitter.visit(visitor),
            Self::Decal(decal) => decal.visit(visitor),
            Self::Sound(sound) => sound.visit(visitor),
            Self::Zone | Self::Ladder | Self::Start | Self::Exit => {}
        }
    }
}

impl Visit for Light {
    fn visit(&mut self, visitor: Visitor) {
        let Self { colour: _, brightness, range, radius, cone, wrap, flicker: _, switchable } = self;
        numbers(visitor, ranges::LIGHT_RADIUS, [radius]);
        numbers(visitor, ranges::LIGHT_CONE, cone);
        numbers(visitor, ranges::FRACTION, [wrap]);
        numbers(visitor, ranges::BRIGHTNESS, [brightness]);
        numbers(visitor, ranges::LIGHT_RANGE, [range]);
        // That alone affects play.
        let switchable = *switchable;
        visitor(Field::Presentation(self));
        self.switchable = switchable;
    }
}

impl Visit for CarriedLight {
    fn visit(&mut self, visitor: Visitor) {
        let Self { light, offset, rotation } = self;
        light.visit(visitor);
        vector(visitor, ranges::MOTION_OFFSET, offset);
        vector(visitor, ranges::TURN, rotation);
    }
}

impl Visit for Torch {
    fn visit(&mut self, visitor: Visitor) {
        let Self { colour: _, brightness, range, cone, sound } = self;
        numbers(visitor, ranges::BRIGHTNESS, [brightness]);
        numbers(visitor, ranges::LIGHT_RANGE, [range]);
        numbers(visitor, ranges::LIGHT_CONE, [cone]);
        sounds(visitor, [sound]);
    }
}

impl Visit for Prop {
    fn visit(&mut self, visitor: Visitor) {
        let is_brushwork = self.is_brushwork();
        let Self { model, shape, room, brushes, cuts_terrain, part: _, clip, motion, breakable, removable: _ } = self;
        // Brushwork stands in its place, so it is never loaded.
        visitor(if is_brushwork { Field::EditorOnly(model) } else { Field::Asset(AssetKind::Model, model) });
        shape.visit(visitor);
        room.visit(visitor);
        brushes.visit(visitor);
        cuts_terrain.visit(visitor);
        visitor(Field::EditorOnly(cuts_terrain));
        visitor(Field::Presentation(clip));
        motion.visit(visitor);
        breakable.visit(visitor);
    }
}

impl Visit for DoorMotion {
    fn visit(&mut self, visitor: Visitor) {
        for point in self.path.iter_mut().chain([&mut self.slide]) {
            vector(visitor, ranges::MOTION_OFFSET, point);
        }
        let distance = self.distance();
        let Self { slide: _, path: _, loops: _, crush, swing, pivot, seconds, opens: _, key, returns_after, sound } =
            self;
        numbers(visitor, ranges::POINTS, [crush]);
        vector(visitor, ranges::TURN, swing);
        vector(visitor, ranges::MOTION_OFFSET, pivot);
        numbers(visitor, ranges::motion_seconds(distance), [seconds]);
        optional_definition(visitor, DefKind::Key, key);
        numbers(visitor, ranges::SECONDS, returns_after);
        sounds(visitor, [sound]);
    }
}

impl Visit for Breakable {
    fn visit(&mut self, visitor: Visitor) {
        let Self { health, explosion, drops, sound } = self;
        numbers(visitor, ranges::PROP_HEALTH, [health]);
        explosion.visit(visitor);
        definition_names(visitor, DefKind::Pickup, drops);
        sounds(visitor, [sound]);
    }
}

impl Visit for Waypoint {
    fn visit(&mut self, visitor: Visitor) {
        let Self { position, fixed, cover: _ } = self;
        visitor(Field::Position(position));
        visitor(Field::EditorOnly(fixed));
    }
}

impl Visit for WaypointLink {
    fn visit(&mut self, visitor: Visitor) {
        let Self { from, to, one_way: _, jump: _ } = self;
        visitor(Field::Reference(ItemKind::Waypoint, from));
        visitor(Field::Reference(ItemKind::Waypoint, to));
    }
}

impl Visit for PatrolRoute {
    fn visit(&mut self, visitor: Visitor) {
        let Self { name, stops } = self;
        visitor(Field::EditorOnly(name));
        stops.retain_mut(|PatrolStop { waypoint, wait_seconds }| {
            numbers(visitor, ranges::TIMER, [wait_seconds]);
            visit_reference(visitor, ItemKind::Waypoint, waypoint)
        });
    }
}
