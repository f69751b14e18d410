// Fires turning rings of shots, and faster as it weakens. Attach it to a kind of enemy.

const weapon = "ember";
const shots = 10;
const pause = 2.5;

let turn = 0;

fn on_start() {
    after(pause, "ring");
}

fn on_timer(name) {
    let left = health(me) / max_health(me);
    after(pause * (0.4 + 0.6 * left), "ring");
    if !is_fighting(me) { return; }
    turn = (turn + 13) % 360;
    for index in 0..shots {
        let way = direction(turn + index * 360 / shots, 0);
        fire(weapon, position(me) + vec(0, 1, 0) + way * 1.5, way);
    }
    play_sound("assets/sounds/drone_attack.wav", me);
}
