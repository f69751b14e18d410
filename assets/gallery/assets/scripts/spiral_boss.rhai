// Fires turning rings of shots, and faster as it weakens. Attach it to a kind of enemy.

const WEAPON = "ember";
const SHOTS = 10;
const PAUSE = 2.5;

let turn = 0;

fn on_start() {
    after(PAUSE, "ring");
}

fn on_timer(name) {
    let left = health(me) / max_health(me);
    after(PAUSE * (0.4 + 0.6 * left), "ring");
    if !is_fighting(me) { return; }
    turn = (turn + 13) % 360;
    for index in 0..SHOTS {
        let way = direction(turn + index * 360 / SHOTS, 0);
        fire(WEAPON, position(me) + vec(0, 1, 0) + way * 1.5, way);
    }
    play_sound("assets/sounds/drone_attack.wav", me);
}
