// Each const up here is a parameter, which the weapon's page shows.
const HEALING = 2.0;

// The game calls this when a shot of this weapon hits something.
fn on_hit(object) {
    if is_enemy(object) {
        heal(player, HEALING);
    }
}
