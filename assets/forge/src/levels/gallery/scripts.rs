//! The gallery's rooms that each show one of the scripts in `gallery/assets/scripts`.

use ridgeline_formats::project::object::Patrol;

use super::rooms::{self, Exhibit, Room, SIDE, script};
use crate::levels::tools::{
    LevelBuilder,
    triggers::{Action, Target, TriggerEvent},
};

const ROOMS: [Exhibit; 6] = [
    ("Double jump", "Jump again in the air to reach the coins.", double_jump),
    ("Grappling hook", "Aim at the top of a pillar, and hold F, the Ability key.", grappling_hook),
    ("Shop", "Spend your points.", shop),
    ("Still time", "In here, time moves only when you do.", still_time),
    ("Shields", "They come back when you are left alone.", shields),
    ("Boss", "Slip between its shots, and aim for the glow.", boss),
];

pub(in crate::levels) fn lay_out(b: &mut LevelBuilder) {
    b.level.title = "Scripts".into();
    b.level.briefing = "Six short scripts. Change one and save it while you play.".into();
    b.level.scripts = ["double_jump", "grappling_hook", "shields"].map(script).into();
    rooms::build(b, &ROOMS, 3);
}

fn double_jump(room: &mut Room) {
    room.block("surfaces/brick", [2.0, 0.0, 10.0], [5.0, 2.0, 15.0]);
    [11.5, 13.5].into_iter().for_each(|ahead| room.coin([3.5, 2.0, ahead]));
}

fn grappling_hook(room: &mut Room) {
    for (right, ahead) in [(-3.5, 12.0), (3.5, 15.0)] {
        room.block("surfaces/brick", [right - 1.2, 0.0, ahead - 1.2], [right + 1.2, 4.0, ahead + 1.2]);
        room.coin([right, 4.0, ahead]);
    }
}

fn shop(room: &mut Room) {
    [6.0, 8.0].into_iter().for_each(|ahead| room.coin([0.0, 0.0, ahead]));
    room.prop("stall", [4.0, 0.0, 15.5]);
    room.b
        .enemy("guide", "", Patrol::Stand, room.facing([3.0, 0.0, 12.5]))
        .named("Shopkeeper")
        .scripted(script("shop"));
}

fn still_time(room: &mut Room) {
    room.zone("Still time", [1.0, 19.0]).scripted(script("still_time"));
    for right in [-4.0, 4.0] {
        room.b.enemy("drone", "", Patrol::Stand, room.facing([right, 2.0, 17.0]));
    }
}

fn shields(room: &mut Room) {
    room.supplies(&["bullets", "health"], 3.0);
    room.prop("sandbags", [-3.0, 0.0, 9.0]);
    room.b.enemy("trooper", "", Patrol::Stand, room.facing([SIDE - 2.0, 0.0, 18.0]));
}

fn boss(room: &mut Room) {
    room.supplies(&["bullets", "bullets", "armour"], 2.0);
    let boss =
        room.b.enemy("overseer", "", Patrol::Stand, room.facing([0.0, 0.0, 16.0])).named("The Overseer").dormant().id;
    let (zone, gate) = (room.zone("The boss arrives", [4.0, 6.0]).id, room.gate());
    room.b.on(
        TriggerEvent::Entered(zone),
        "The boss arrives",
        [Action::Spawn(Target::Object(boss)), Action::Alert(Target::Object(boss))],
    );
    room.b.on(TriggerEvent::Killed(boss), "The boss falls", [Action::Open(Target::Object(gate))]);
}
