// Press Jump again in the air. Attach it to the level or to the player.

const AIR_JUMPS = 1;
const LIFT = 7.5;
const JUMP_SOUND = sound("assets/sounds/jump.wav");

let jumps_left = 0;
let in_air = false;

fn on_press(button) {
    if button == "jump" && in_air && jumps_left > 0 {
        jumps_left -= 1;
        let now = velocity(player);
        set_velocity(player, vec(now.x, LIFT, now.z));
        play_sound(JUMP_SOUND);
    }
}

fn on_tick(seconds) {
    in_air = !on_ground(player);
    if !in_air { jumps_left = AIR_JUMPS; }
}
