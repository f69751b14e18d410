use super::{
    Field, NameKind, TextKind, Visit, Visitor, definition_names, media, numbers, optional_definition, presentation,
    sounds, vector, visit_name,
};
use crate::{
    io::path::AssetKind,
    project::{
        definitions::{
            AmmoConfig, Attack, Beam, Burn, Charge, DefKind, Definition, Definitions, Delivery, Difficulties,
            DifficultyScale, EffectTextures, EnemyConfig, EnemySounds, Explosion, HudIcons, Items, KeyConfig, Music,
            Phase, PickupConfig, PlayerConfig, PlayerSounds, Projectile, Resistances, SecondFire, SharedSounds, Shot,
            Slow, VariableConfig, WeakPoint, WeaponConfig, WeaponSounds,
        },
        ranges,
    },
};

impl Visit for Definitions {
    fn visit(&mut self, visitor: Visitor) {
        #[rustfmt::skip]
        let Self {
            version: _, player, difficulties, weapons, ammunition, keys, enemies, pickups, variables, effects, icons,
            sounds: shared, music, renamed,
        } = self;
        player.visit(visitor);
        let Difficulties { easy, normal, hard } = difficulties;
        for DifficultyScale { enemy_damage, enemy_delay, enemy_spread } in [easy, normal, hard] {
            numbers(visitor, ranges::FACTOR, [enemy_damage, enemy_delay, enemy_spread]);
        }
        weapons.visit(visitor);
        ammunition.visit(visitor);
        keys.visit(visitor);
        enemies.visit(visitor);
        pickups.visit(visitor);
        for VariableConfig { title, lasts: _, in_hud } in variables.values_mut() {
            visitor(Field::Text(TextKind::Label, title));
            visitor(Field::Presentation(in_hud));
        }
        let EffectTextures { flash, fireball, smoke, spark, debris, scorch, bullet_hole, splash } = effects;
        media(visitor, AssetKind::Texture, [flash, fireball, smoke, spark, debris, scorch, bullet_hole, splash]);
        let HudIcons { health, armour } = icons;
        media(visitor, AssetKind::Texture, [health, armour]);
        let SharedSounds { impact, impact_flesh, hit_marker, splash, door, locked, switch, objective, dialogue, win } =
            shared;
        sounds(visitor, [impact, impact_flesh, hit_marker, splash, door, locked, switch, objective, dialogue, win]);
        music.visit(visitor);
        for (&category, names) in renamed.iter_mut() {
            names.retain(|_, name| visit_name(visitor, NameKind::Definition(category), name));
        }
        renamed.retain(|_, names| !names.is_empty());
    }
}

impl Visit for Definition {
    fn visit(&mut self, visitor: Visitor) {
        match self {
            Self::Weapon(kind) => kind.visit(visitor),
            Self::Ammunition(kind) => kind.visit(visitor),
            Self::Key(kind) => kind.visit(visitor),
            Self::Enemy(kind) => kind.visit(visitor),
            Self::Pickup(kind) => kind.visit(visitor),
        }
    }
}

impl Visit for Music {
    fn visit(&mut self, visitor: Visitor) {
        let Self { calm, combat, ambience } = self;
        sounds(visitor, [calm, combat, ambience]);
    }
}

impl Visit for PlayerConfig {
    fn visit(&mut self, visitor: Visitor) {
        #[rustfmt::skip]
        let Self {
            health, most_armour, armour_share, height, crouched_height, radius, speed, run_factor, crouch_factor,
            swim_factor, jump_height, step_height, steepest_slope, gravity, safe_fall, fall_damage, breath_seconds,
            loadout, scripts, torch, sounds: PlayerSounds { footsteps, jump, land, hurt, death },
        } = self;
        numbers(visitor, ranges::HEALTH, [health]);
        numbers(visitor, ranges::POINTS, [most_armour, fall_damage]);
        numbers(visitor, ranges::FRACTION, [armour_share]);
        numbers(visitor, ranges::PLAYER_HEIGHT, [&mut *height]);
        numbers(visitor, ranges::crouched_height(*height), [crouched_height]);
        numbers(visitor, ranges::step_height(*height), [step_height]);
        numbers(visitor, ranges::PLAYER_RADIUS, [radius]);
        numbers(visitor, ranges::SPEED, [speed]);
        numbers(visitor, ranges::SPEED_FACTOR, [run_factor, crouch_factor, swim_factor]);
        numbers(visitor, ranges::JUMP_HEIGHT, [jump_height]);
        numbers(visitor, ranges::STEEPEST_SLOPE, [steepest_slope]);
        numbers(visitor, ranges::GRAVITY, [gravity]);
        numbers(visitor, ranges::SAFE_FALL, [safe_fall]);
        numbers(visitor, ranges::DURATION, breath_seconds);
        loadout.visit(visitor);
        scripts.visit(visitor);
        torch.visit(visitor);
        visitor(Field::Presentation(torch));
        for footstep in footsteps.iter_mut() {
            visitor(Field::Asset(AssetKind::Sound, footstep));
        }
        visitor(Field::Presentation(footsteps));
        sounds(visitor, [jump, land, hurt, death]);
    }
}

impl Visit for Items {
    fn visit(&mut self, visitor: Visitor) {
        let Self { health, armour, weapons, ammunition, keys } = self;
        numbers(visitor, ranges::POINTS, [health, armour]);
        definition_names(visitor, DefKind::Weapon, weapons);
        let mut renamed =
            |category, mut name: String| visit_name(visitor, NameKind::Definition(category), &mut name).then_some(name);
        let rounds = std::mem::take(ammunition).into_iter();
        ammunition.extend(rounds.filter_map(|(name, count)| Some((renamed(DefKind::Ammunition, name)?, count))));
        *keys = std::mem::take(keys).into_iter().filter_map(|name| renamed(DefKind::Key, name)).collect();
    }
}

impl Visit for AmmoConfig {
    fn visit(&mut self, visitor: Visitor) {
        let Self { title, icon, most: _ } = self;
        visitor(Field::Text(TextKind::Title, title));
        media(visitor, AssetKind::Texture, [icon]);
    }
}

impl Visit for KeyConfig {
    fn visit(&mut self, visitor: Visitor) {
        let Self { title, icon } = self;
        visitor(Field::Text(TextKind::Title, title));
        media(visitor, AssetKind::Texture, [icon]);
    }
}

impl Visit for PickupConfig {
    fn visit(&mut self, visitor: Visitor) {
        let Self { title, model, gives, sound, spins } = self;
        visitor(Field::Text(TextKind::Title, title));
        visitor(Field::Asset(AssetKind::Model, model));
        gives.visit(visitor);
        sounds(visitor, [sound]);
        visitor(Field::Presentation(spins));
    }
}

impl Visit for WeaponConfig {
    fn visit(&mut self, visitor: Visitor) {
        #[rustfmt::skip]
        let Self {
            title, slot: _, model, offset, rotation, scale, mirrored: _, field_of_view, muzzle, shot, interval,
            automatic: _, ammunition, magazine: _, reload_seconds, draw_seconds, recoil, noise, charge, second_fire,
            zoom, scripts, sounds: WeaponSounds { fire, reload, empty, draw },
        } = self;
        visitor(Field::Text(TextKind::Title, title));
        visitor(Field::Asset(AssetKind::Model, model));
        vector(visitor, ranges::WEAPON_OFFSET, offset);
        vector(visitor, ranges::TURN, rotation);
        numbers(visitor, ranges::WEAPON_SCALE, [scale]);
        numbers(visitor, ranges::FIELD_OF_VIEW, [&mut *field_of_view]);
        visitor(Field::Presentation(field_of_view));
        if let Some(muzzle) = muzzle {
            vector(visitor, ranges::WEAPON_MUZZLE, muzzle);
        }
        shot.visit(visitor);
        numbers(visitor, ranges::WEAPON_SECONDS, [interval, reload_seconds, draw_seconds]);
        optional_definition(visitor, DefKind::Ammunition, ammunition);
        numbers(visitor, ranges::RECOIL, [recoil]);
        numbers(visitor, ranges::DISTANCE, [noise]);
        charge.visit(visitor);
        if let Some(SecondFire { shot, interval, automatic: _, cost, charge, sound }) = second_fire {
            shot.visit(visitor);
            numbers(visitor, ranges::WEAPON_SECONDS, [interval]);
            visitor(Field::Count(cost, ranges::SHOT_COST));
            charge.visit(visitor);
            sounds(visitor, [sound]);
        }
        numbers(visitor, ranges::ZOOM, zoom);
        scripts.visit(visitor);
        sounds(visitor, [fire, reload, empty, draw]);
    }
}

impl Visit for Charge {
    fn visit(&mut self, visitor: Visitor) {
        let Self { seconds, factor } = self;
        numbers(visitor, ranges::WEAPON_SECONDS, [seconds]);
        numbers(visitor, ranges::FACTOR, [factor]);
    }
}

impl Visit for Shot {
    fn visit(&mut self, visitor: Visitor) {
        let Self { delivery, damage, pellets, spread, range, push, hit_sound, pierces, beam, burn, slow } = self;
        match delivery {
            Delivery::Melee | Delivery::Hitscan => {}
            Delivery::Projectile(projectile) => projectile.visit(visitor),
            Delivery::Blast(explosion) => explosion.visit(visitor),
        }
        numbers(visitor, ranges::POINTS, [damage]);
        visitor(Field::Count(pellets, ranges::SHOTS));
        numbers(visitor, ranges::SPREAD, [spread]);
        numbers(visitor, ranges::SHOT_RANGE, [range]);
        numbers(visitor, ranges::PUSH, [push]);
        sounds(visitor, [hit_sound]);
        visitor(Field::Count(pierces, ranges::PIERCES));
        if let Some(Beam { colour, width }) = beam {
            numbers(visitor, ranges::BEAM_WIDTH, [&mut *width]);
            presentation(visitor, [colour, width]);
        }
        if let Some(Burn { damage, seconds }) = burn {
            numbers(visitor, ranges::POINTS, [damage]);
            numbers(visitor, ranges::SECONDS, [seconds]);
        }
        if let Some(Slow { speed, seconds }) = slow {
            numbers(visitor, ranges::FRACTION, [speed]);
            numbers(visitor, ranges::SECONDS, [seconds]);
        }
    }
}

impl Visit for Projectile {
    fn visit(&mut self, visitor: Visitor) {
        let Self { model, speed, gravity, bounce, homing, fuse, explosion, trail, glow, bounce_sound } = self;
        media(visitor, AssetKind::Model, [model]);
        numbers(visitor, ranges::PROJECTILE_SPEED, [speed]);
        numbers(visitor, ranges::PROJECTILE_GRAVITY, [gravity]);
        numbers(visitor, ranges::FRACTION, bounce);
        numbers(visitor, ranges::HOMING, [homing]);
        numbers(visitor, ranges::FUSE, [fuse]);
        explosion.visit(visitor);
        visitor(Field::Presentation(trail));
        visitor(Field::Presentation(glow));
        sounds(visitor, [bounce_sound]);
    }
}

impl Visit for Explosion {
    fn visit(&mut self, visitor: Visitor) {
        let Self { damage, radius, push, sound } = self;
        numbers(visitor, ranges::POINTS, [damage]);
        numbers(visitor, ranges::BLAST_RADIUS, [radius]);
        numbers(visitor, ranges::PUSH, [push]);
        sounds(visitor, [sound]);
    }
}

impl Visit for EnemyConfig {
    fn visit(&mut self, visitor: Visitor) {
        #[rustfmt::skip]
        let Self {
            title, model, side: _, boss, health, mass, radius, height, eye_height, muzzle, head_share, head_factor,
            locomotion: _, walk_speed, run_speed, turn_speed, sight_range, sight_angle, hearing, alert_range,
            reaction_seconds, search_seconds, preferred_range, pain_chance, cover_chance, flee_below, opens_doors: _,
            uses_lifts: _, jump_height, follows: _, attacks, drops, resistances, weak_points, phases, scripts,
            sounds: EnemySounds { alert, pain, death, footstep },
        } = self;
        visitor(Field::Text(TextKind::Title, title));
        visitor(Field::Asset(AssetKind::Model, model));
        visitor(Field::Presentation(boss));
        numbers(visitor, ranges::HEALTH, [health]);
        numbers(visitor, ranges::MASS, [mass]);
        numbers(visitor, ranges::ENEMY_RADIUS, [radius]);
        numbers(visitor, ranges::ENEMY_HEIGHT, [&mut *height]);
        numbers(visitor, ranges::eye_height(*height), [eye_height]);
        vector(visitor, ranges::ENEMY_MUZZLE, muzzle);
        numbers(visitor, ranges::FRACTION, [head_share, pain_chance, cover_chance, flee_below]);
        numbers(visitor, ranges::FACTOR, [head_factor, hearing]);
        numbers(visitor, ranges::SPEED, [walk_speed, run_speed]);
        numbers(visitor, ranges::TURN_SPEED, [turn_speed]);
        numbers(visitor, ranges::SIGHT_ANGLE, [sight_angle]);
        numbers(visitor, ranges::DISTANCE, [sight_range, alert_range, preferred_range]);
        numbers(visitor, ranges::SECONDS, [reaction_seconds, search_seconds]);
        numbers(visitor, ranges::JUMP_HEIGHT, [jump_height]);
        attacks.visit(visitor);
        let Resistances { melee, bullets, beams, projectiles, blasts, fire, slowing } = resistances;
        numbers(visitor, ranges::RESISTANCE, [melee, bullets, beams, projectiles, blasts, fire, slowing]);
        for WeakPoint { offset, radius, factor, glow } in weak_points {
            vector(visitor, ranges::ENEMY_MUZZLE, offset);
            numbers(visitor, ranges::ENEMY_RADIUS, [radius]);
            numbers(visitor, ranges::FACTOR, [factor]);
            visitor(Field::Presentation(glow));
        }
        for Phase { below, becomes, summons, sound } in phases {
            numbers(visitor, ranges::FRACTION, [below]);
            optional_definition(visitor, DefKind::Enemy, becomes);
            definition_names(visitor, DefKind::Enemy, summons);
            sounds(visitor, [sound]);
        }
        scripts.visit(visitor);
        definition_names(visitor, DefKind::Pickup, drops);
        sounds(visitor, [alert, pain, death, footstep]);
    }
}

impl Visit for Attack {
    fn visit(&mut self, visitor: Visitor) {
        let Self { clip, range: (near, far), cooldown, wind_up, burst, burst_interval, leap, shot, sound } = self;
        // Play depends on the clip's timing, and not on its name.
        visitor(Field::Presentation(clip));
        numbers(visitor, ranges::DISTANCE, [near, far]);
        numbers(visitor, ranges::SECONDS, [cooldown]);
        numbers(visitor, ranges::ATTACK_SECONDS, [wind_up, burst_interval]);
        visitor(Field::Count(burst, ranges::SHOTS));
        numbers(visitor, ranges::LEAP_SPEED, leap);
        shot.visit(visitor);
        sounds(visitor, [sound]);
    }
}
