use super::{Field, ItemKind, NameKind, Visit, Visitor, numbers, sounds, story::visit_target, vector, visit_reference};
use crate::{
    io::path::AssetKind,
    project::{
        behaviours::{Behaviour, SettingValue, Wave},
        definitions::DefKind,
        ranges,
        script::AttachedScript,
    },
};

impl Visit for Behaviour {
    fn visit(&mut self, visitor: Visitor) {
        self.settings().into_iter().for_each(|setting| visit_setting(visitor, setting.value));
    }
}

impl Visit for AttachedScript {
    fn visit(&mut self, visitor: Visitor) {
        let Self { file, parameters } = self;
        visitor(Field::Asset(AssetKind::Script, file));
        parameters.values_mut().for_each(|parameter| visit_setting(visitor, parameter.setting()));
    }
}

fn visit_setting(visitor: Visitor, value: SettingValue) {
    let enemy = NameKind::Definition(DefKind::Enemy);
    match value {
        SettingValue::Number(number, range, _) => numbers(visitor, range, [number]),
        SettingValue::OptionalSeconds(seconds) => numbers(visitor, ranges::DURATION, seconds),
        SettingValue::Text(text, kind) => visitor(Field::Text(kind, text)),
        SettingValue::Sound(sound) => sounds(visitor, [sound]),
        SettingValue::Point(point) | SettingValue::Offset(point) => vector(visitor, ranges::MOTION_OFFSET, point),
        SettingValue::Points(points) => points.iter_mut().for_each(|it| vector(visitor, ranges::MOTION_OFFSET, it)),
        SettingValue::Velocity(velocity) => vector(visitor, ranges::CARRY_SPEED, velocity),
        SettingValue::Object(id) | SettingValue::Zone(id) => visitor(Field::Reference(ItemKind::Object, id)),
        SettingValue::Switches(ids) => ids.retain_mut(|id| visit_reference(visitor, ItemKind::Object, id)),
        SettingValue::Activates(target) => _ = target.take_if(|target| !visit_target(visitor, target)),
        SettingValue::Enemy(kind) => visitor(Field::Name(enemy, kind)),
        SettingValue::Shot(shot) => shot.visit(visitor),
        SettingValue::Waves(waves) => {
            for Wave { enemy: kind, count } in waves {
                visitor(Field::Name(enemy, kind));
                visitor(Field::Count(count, ranges::WAVE));
            }
        }
        SettingValue::Whole(_)
        | SettingValue::Toggle(_)
        | SettingValue::Digits(_)
        | SettingValue::Side(_)
        | SettingValue::Effect(_) => {}
    }
}
