//! The gallery's roofed rooms, which show light and atmosphere.

use glam::Vec3;
use ridgeline_formats::project::{
    Colour, Grade,
    atmosphere::{EmitterPreset, Weather},
    behaviours::{Behaviour, Button, Conveyor, Sign},
    light::{Flicker, Light},
    object::{Breakable, DoorMotion, ObjectKind, OpenMode, Patrol},
};

use super::rooms::{self, Exhibit, HEIGHT, LENGTH, Room, SIDE, THICK, sound};
use crate::levels::tools::{
    LevelBuilder, ObjectBuilder,
    triggers::{Action, Target, TriggerEvent},
};

const ROOMS: [Exhibit; 9] = [
    ("Sun and sky", "There is no lamp in here.", sun_and_sky),
    ("Shadows and bounce", "White spot lights, and painted walls.", shadows_and_bounce),
    ("Flicker", "One setting of any light.", flicker),
    ("Switches", "The lever works the lamps. The button opens the gate.", switches),
    ("Doors", "Open one, and its light falls on the floor.", doors),
    ("Carried and shot out", "Shoot the lamps.", carried_and_shot_out),
    ("Torch", "Press T.", torch),
    ("Surfaces", "Lava is the only light. The panes are glass, and the plates shine.", surfaces),
    ("Atmosphere", "Emitters, decals and looping sounds. The rain stops at the roof.", atmosphere),
];

const PLASTER: &str = "surfaces/plaster";
const WARM: Colour = [255, 212, 150];
/// Where a hanging lamp's origin is.
const HANGS: f32 = HEIGHT - 1.1;

pub(in crate::levels) fn lay_out(b: &mut LevelBuilder) {
    b.level.title = "Lights".into();
    b.level.briefing = "Nothing here was baked by hand. Move a lamp in the editor, and its light follows.".into();
    rooms::build(b, &ROOMS, 3);
    let shower = Weather { amount: 0.3, sound: Some("assets/loops/rain.wav".into()), ..Weather::default() };
    (b.level.environment.weather, b.level.environment.grade) = (Some(shower), Grade { bloom: 0.35, ..Grade::NEUTRAL });
}

impl Room<'_> {
    fn floor(&mut self) {
        self.block("surfaces/flagstones", [-SIDE, -0.3, 0.0], [SIDE, 0.03, LENGTH + THICK]);
    }

    fn roof(&mut self, [left, right]: [f32; 2], [from, to]: [f32; 2]) {
        self.block(PLASTER, [left, HEIGHT, from], [right, HEIGHT + 0.4, to]);
    }

    fn enclose(&mut self) {
        self.floor();
        self.roof([-SIDE - THICK, SIDE + THICK], [-THICK, LENGTH + THICK]);
    }

    /// It faces the middle of the room if it is beside a side wall.
    fn lamp(&mut self, name: &str, place: [f32; 3]) -> ObjectBuilder<'_> {
        self.b.lamp(name, self.at(place).turned(90.0_f32.copysign(place[0])))
    }

    fn wall_lamp(&mut self, side: f32, ahead: f32) -> ObjectBuilder<'_> {
        self.lamp("wall_lamp", [side * (SIDE - 0.18), 2.6, ahead])
    }

    fn pillar(&mut self, right: f32, ahead: f32) {
        self.block("surfaces/brick", [right - 0.35, 0.0, ahead - 0.35], [right + 0.35, HEIGHT, ahead + 0.35]);
    }

    fn painted(&mut self, colour: Colour, low: [f32; 3], high: [f32; 3]) {
        if let ObjectKind::Prop(prop) = &mut self.block(PLASTER, low, high).object.kind {
            prop.shape.iter_mut().for_each(|shape| shape.colour = colour);
        }
    }
}

fn sun_and_sky(room: &mut Room) {
    room.floor();
    for span in [[-SIDE - THICK, -3.0], [3.0, SIDE + THICK]] {
        room.roof(span, [-THICK, LENGTH + THICK]);
    }
    for span in [[-THICK, 3.5], [17.0, LENGTH + THICK]] {
        room.roof([-3.0, 3.0], span);
    }
    for ahead in [5.2, 7.4, 9.6, 11.8, 14.0] {
        room.block("surfaces/planks", [-3.0, HEIGHT, ahead], [3.0, HEIGHT + 0.3, ahead + 0.45]);
    }
    for (right, ahead) in [(-3.4, 6.6), (3.4, 6.6), (-3.4, 15.4), (3.4, 15.4)] {
        room.pillar(right, ahead);
    }
    room.b.crates(room.facing([5.0, 0.0, 11.0]));
    room.prop("keg", [-2.2, 0.0, 12.0]);
}

fn shadows_and_bounce(room: &mut Room) {
    room.enclose();
    for (side, colour) in [(-1.0_f32, [255, 40, 30]), (1.0, [40, 110, 255])] {
        let (near, far) = (side * (SIDE - 0.1), side * SIDE);
        room.painted(colour, [near.min(far), 0.0, 3.0], [near.max(far), HEIGHT, 11.0]);
        let beam = Light { colour: [255; 3], brightness: 3.5, range: 12.0, cone: Some(80.0), ..Light::default() };
        room.b.add(ObjectKind::Light(beam), room.at([side * 3.0, 2.5, 7.0]).turned(side * -90.0)).named("Spot light");
        room.painted([255; 3], [side * 4.6 - 0.6, 0.0, 10.0], [side * 4.6 + 0.6, 1.6, 11.2]);
    }
    room.b.brazier(room.at([3.2, 0.03, 16.0]), 1.0);
    for (right, ahead) in [(1.9, 14.6), (4.6, 14.6), (1.9, 17.4), (4.6, 17.4)] {
        room.pillar(right, ahead);
    }
}

fn flicker(room: &mut Room) {
    room.enclose();
    let kinds = [
        (Flicker::Flame, "torch", [255, 180, 104], -1.0, 8.0),
        (Flicker::Faulty, "wall_lamp", [210, 240, 255], 1.0, 8.0),
        (Flicker::Pulse, "wall_lamp", [110, 255, 190], -1.0, 15.0),
        (Flicker::Strobe, "wall_lamp", [255, 80, 60], 1.0, 15.0),
    ];
    for (flicker, model, colour, side, ahead) in kinds {
        let sign = Behaviour::Sign(Sign { text: flicker.name().into(), range: 9.0 });
        let lamp = room.lamp(model, [side * (SIDE - 0.18), 2.2, ahead]).named(flicker.name());
        lamp.shining(colour, 0.9, 6.0).lit(|it| it.light.flicker = flicker).behaving(sign);
        let (inner, outer): (f32, f32) = (side * 3.5, side * SIDE);
        room.block(PLASTER, [inner.min(outer), 0.0, ahead + 3.2], [inner.max(outer), HEIGHT, ahead + 3.5]);
        room.prop("keg", [side * 5.2, 0.0, ahead + 1.2]);
    }
    room.lamp("hanging_lamp", [0.0, HANGS, 3.0]).shining(WARM, 0.4, 7.0);
}

fn switches(room: &mut Room) {
    room.enclose();
    room.lamp("lantern", [3.8, 0.03, 5.4]);
    let lamps = [8.0, 12.5, 17.0].map(|ahead| room.lamp("hanging_lamp", [0.0, HANGS, ahead]).named("Lamp").off().id);
    let lever = room.prop("lever.mdl", [3.0, 0.0, 6.0]).named("Light switch").id;
    let toggles = lamps.into_iter().flat_map(|id| [Action::Toggle(Target::Object(id)), Action::Wait(0.3)]);
    let click = Action::Sound { sound: "assets/sounds/switch.wav".into(), at: Some(lever) };
    room.b
        .on(TriggerEvent::Used(lever), "The lamps", [click].into_iter().chain(toggles))
        .prompt("Switch the lamps")
        .repeating();
    room.b.crates(room.facing([-4.0, 0.0, 11.0]));
    room.prop("generator", [4.2, 0.0, 12.5]);

    let button = Button { activates: room.gate_target(), sound: sound("switch"), ..Button::default() };
    let button = room.prop("button.mdl", [3.0, 0.0, 17.5]).named("Button").behaving(Behaviour::Button(button)).id;
    let [red, green] = [([255, 60, 40], false), ([70, 255, 110], true)].map(|(colour, off)| {
        let light = Light { colour, brightness: 1.2, range: 6.0, switchable: true, ..Light::default() };
        let signal = room.b.add(ObjectKind::Light(light), room.at([0.0, 3.7, LENGTH - 0.6])).named("Signal");
        signal.object.off = off;
        Target::Object(signal.id)
    });
    room.b.on(TriggerEvent::Activated(button), "The signal changes", [Action::TurnOff(red), Action::TurnOn(green)]);
}

fn doors(room: &mut Room) {
    room.enclose();
    room.wall_lamp(-1.0, 3.0).shining(WARM, 0.9, 10.0);
    for (side, ahead, colour) in [(1.0_f32, 8.0, [255, 200, 120]), (-1.0, 14.0, [120, 200, 255])] {
        let mut wall = |surface, across: [f32; 2], up: [f32; 2], along: [f32; 2]| {
            let [near, far] = across.map(|right| right * side);
            room.block(surface, [near.min(far), up[0], ahead + along[0]], [near.max(far), up[1], ahead + along[1]]).id
        };
        // The walls are 10 cm thick.
        for along in [[-2.6, -2.5], [2.5, 2.6]] {
            wall(PLASTER, [2.6, SIDE], [0.0, HEIGHT], along);
        }
        for (foot, along) in [(0.0, [-2.6, -0.9]), (2.6, [-0.9, 0.9]), (0.0, [0.9, 2.6])] {
            wall(PLASTER, [2.5, 2.6], [foot, HEIGHT], along);
        }
        let door = wall("surfaces/plates", [2.52, 2.58], [0.0, 2.6], [-0.9, 0.9]);
        let motion = DoorMotion {
            slide: Vec3::Y * 2.35,
            opens: OpenMode::OnApproach,
            returns_after: Some(1.0),
            ..DoorMotion::default()
        };
        room.b.object(door).named("Door").moving(motion);
        room.wall_lamp(side, ahead).shining(colour, 4.0, 18.0);
        room.coin([side * 5.0, 0.0, ahead + 1.5]);
    }
}

fn carried_and_shot_out(room: &mut Room) {
    room.enclose();
    room.supplies(&["bullets"], 3.0);
    let glass = Breakable { health: 1.0, sound: sound("crumble"), ..Breakable::default() };
    for (side, ahead) in [(-1.0, 5.0), (1.0, 5.0)] {
        room.wall_lamp(side, ahead).named("Lamp").breakable(glass.clone());
    }
    room.lamp("hanging_lamp", [0.0, HANGS, 9.0]).named("Lamp").breakable(glass);
    let to_and_fro =
        DoorMotion { slide: Vec3::X * 9.0, seconds: 5.0, opens: OpenMode::Always, ..DoorMotion::default() };
    room.b.lamp("hanging_lamp", room.at([-4.5, HANGS, 17.0])).named("Travelling lamp").moving(to_and_fro);
    let keeper = room.b.enemy("guide", "", Patrol::Stand, room.facing([4.0, 0.0, 13.0])).named("Lantern bearer");
    keeper.shining([255, 194, 116], 1.2, 7.0).lit(|it| {
        (it.offset, it.light.flicker) = (Vec3::new(0.4, 1.7, -0.5), Flicker::Flame);
    });
    room.b.crates(room.facing([-4.0, 0.0, 13.0]));
}

fn torch(room: &mut Room) {
    room.enclose();
    room.lamp("lantern", [-1.6, 0.03, 3.4]);
    for (left, right, ahead) in [(-SIDE, 3.5, 6.0), (-3.5, SIDE, 11.0), (-SIDE, 3.5, 16.0)] {
        room.block("surfaces/brick", [left, 0.0, ahead], [right, HEIGHT, ahead + 0.4]);
    }
    for place in [[5.2, 0.0, 8.5], [-5.2, 0.0, 13.5], [5.2, 0.0, 18.0]] {
        room.coin(place);
    }
    room.prop("keg", [-6.2, 0.0, 7.2]);
    room.prop("banner", [0.0, 1.2, 10.95]);
}

fn surfaces(room: &mut Room) {
    room.enclose();
    for side in [-1.0_f32, 1.0] {
        let across = |near: f32, far: f32| [(side * near).min(side * far), (side * near).max(side * far)];
        room.lava(across(3.2, SIDE), [6.0, 18.0], 40.0);
        let [left, right] = across(SIDE - 0.2, SIDE);
        room.block("surfaces/lava", [left, 0.0, 6.0], [right, HEIGHT, 18.0]).named("Lava fall");
        let [left, right] = across(2.9, 3.0);
        room.block("surfaces/glass", [left, 0.0, 9.35], [right, 2.4, 14.65]).named("Glass");
        [9.0, 15.0].into_iter().for_each(|ahead| room.pillar(side * 2.95, ahead));
    }
    room.block("surfaces/plates", [-2.6, 0.0, 6.0], [2.6, 0.08, 18.0]);
    let belt = Conveyor { velocity: Vec3::NEG_Z * 1.5 };
    room.block("surfaces/conveyor", [-0.8, 0.0, 8.0], [0.8, 0.14, 16.0])
        .named("Belt")
        .behaving(Behaviour::Conveyor(belt));
}

fn atmosphere(room: &mut Room) {
    room.floor();
    room.roof([-SIDE - THICK, SIDE + THICK], [-THICK, 13.0]);
    room.b.brazier(room.at([-4.5, 0.03, 8.0]), 1.0);
    room.b.emitter(EmitterPreset::Smoke, room.at([-4.5, 1.8, 8.0])).sized([0.6, 3.0, 0.6]);
    room.prop("generator", [4.8, 0.0, 8.0]);
    room.b.emitter(EmitterPreset::Sparks, room.at([4.2, 2.3, 7.6]));
    room.b.looping("machine", room.at([4.8, 1.5, 8.0]), 0.5, 10.0);
    room.block("surfaces/plates", [2.6, 0.0, 10.6], [3.4, 0.15, 11.4]).named("Vent");
    room.b.emitter(EmitterPreset::Steam, room.at([3.0, 0.15, 11.0]));
    room.b.emitter(EmitterPreset::Dust, room.at([0.0, 0.5, 7.0])).sized([10.0, 4.0, 10.0]);
    room.wall_lamp(1.0, 4.0);
    for (name, side, ahead) in [("moss", -1.0, 14.5), ("leak", 1.0, 12.5), ("crack", -1.0, 10.5), ("cross", 1.0, 5.5)] {
        room.b.decal(name, room.at([side * SIDE, 2.0, ahead]).turned(side * 90.0), 2.4);
    }
    room.b.floor_decal("arrow", room.at([0.0, 0.03, 9.0]), 1.8);
    room.b.floor_decal("stain", room.at([3.4, 0.03, 6.4]), 2.5);
}
