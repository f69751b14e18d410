// A shield takes damage first, and recharges after a quiet spell.
// Attach it to the level or to the player.

const capacity = 50.0;
const quiet_seconds = 3.0;
const recharge = 20.0;

let spent = 0.0;
let wait = 0.0;

fn absorb_damage(amount) {
    let taken = clamp(amount, 0, capacity - spent);
    spent += taken;
    wait = quiet_seconds;
    amount - taken
}

fn on_tick(seconds) {
    wait -= seconds;
    if wait <= 0.0 { spent = clamp(spent - recharge * seconds, 0, capacity); }
    show_bar("Shield", 1.0 - spent / capacity, "#50c8ff");
}
