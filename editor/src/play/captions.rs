//! What the timeline and the labels call things, and their colours.

use ridgeline_sim::{
    Event, TICKS_PER_SECOND,
    story::LEVEL_SCRIPTS,
    view::{Activity, ActivityReason},
};

use crate::base::prelude::*;

pub(super) fn clock(tick: u32) -> String {
    ridgeline_sim::format_time(tick / TICKS_PER_SECOND)
}

pub(super) fn activity(activity: Activity) -> (&'static str, Color32) {
    let (name, [red, green, blue]) = match activity {
        Activity::Patrol => ("Patrolling", [96, 170, 240]),
        Activity::Follow => ("Following", [110, 210, 150]),
        Activity::Investigate => ("Searching", [235, 215, 100]),
        Activity::Chase => ("Chasing", [250, 160, 70]),
        Activity::Attack => ("Attacking", [250, 100, 90]),
        Activity::TakeCover => ("Taking cover", [185, 140, 255]),
        Activity::Flee => ("Fleeing", [90, 220, 215]),
        Activity::Pain => ("In pain", [250, 150, 200]),
        Activity::Perform => ("Performing", [200, 200, 120]),
        Activity::Dead => ("Dead", [112, 116, 128]),
        _ => ("Idle", [160, 168, 184]),
    };
    (name, Color32::from_rgb(red, green, blue))
}

/// Such as "Chasing: heard a noise".
pub(super) fn state(doing: Activity, reason: ActivityReason) -> String {
    let name = activity(doing).0;
    if matches!(reason, ActivityReason::Placed | ActivityReason::Killed) {
        name.into()
    } else {
        format!("{name}: {}", reason.describe())
    }
}

/// One with no name of its own is told from others of its kind by its id.
pub(super) fn name(session: &Session, id: Id) -> String {
    match session.document.level().objects.get(&id) {
        Some(object) if object.name.is_empty() => format!("{} {}", object_kinds::describe(&object.kind).name, id.0),
        Some(object) => object.name.clone(),
        // The ids of those that a spawner, a phase or a script makes count up from 2³¹.
        None => match id.0.checked_sub(1 << 31) {
            Some(earlier) => format!("Spawned enemy {}", earlier + 1),
            None => format!("Object {}", id.0),
        },
    }
}

pub(super) fn event_colour(event: &Event) -> Color32 {
    match event {
        Event::Hurt { .. } | Event::ScriptFailed(_) => theme::ERROR,
        Event::Died { .. } => Color32::from_rgb(225, 228, 235),
        Event::PickedUp { .. } => Color32::from_rgb(110, 210, 150),
        Event::Triggered { .. } => Color32::from_rgb(185, 140, 255),
        _ => theme::WARNING,
    }
}

pub(super) fn event(session: &Session, event: &Event) -> String {
    match event {
        Event::Hurt { damage, .. } => format!("Hurt by {damage:.0}"),
        Event::Died { character } => format!("{} died", name(session, *character)),
        Event::PickedUp { title } => format!("Picked up {title}"),
        Event::Locked { key } => format!("Tried a door that needs {key}"),
        Event::Objective { text, done } => format!("{}: {text}", if *done { "Done" } else { "Objective" }),
        Event::Triggered { trigger } => match session.document.level().triggers.get(trigger) {
            Some(trigger) if !trigger.name.is_empty() => format!("Trigger: {}", trigger.name),
            Some(_) => format!("Trigger {}", trigger.0),
            None if *trigger == LEVEL_SCRIPTS => "A script of the level, the player or a weapon".into(),
            None => format!("{} acted", name(session, *trigger)),
        },
        Event::SecretFound => "Found a secret".into(),
        Event::ScriptFailed(error) => error.to_string(),
        Event::Checkpoint => "Checkpoint".into(),
        _ => "The level ended".into(),
    }
}
