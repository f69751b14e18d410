// Sells supplies for points. Attach it to a prop or a character.

const PRICE = 100;
const PAID_SOUND = sound("assets/sounds/coin.wav");

fn on_start() {
    set_prompt("Buy supplies");
}

fn on_used(object) {
    ask(`Each costs ${PRICE} points. You have {score}.`, ["50 armour", "60 bullets", "3 rockets"]);
}

fn on_answer(number) {
    if variable("score") < PRICE {
        say("Shopkeeper", "Come back with more points.");
        return;
    }
    add_variable("score", -PRICE);
    play_sound(PAID_SOUND);
    switch number {
        1 => give_item("armour", 50),
        2 => give_item("bullets", 60),
        3 => give_item("rockets", 3),
    }
}
