//! Saving into text that a person wrote.

use proptest::prelude::*;

use super::fixtures::{files, seeded};
use crate::{
    project::{
        Definitions, Id, Level,
        object::{Object, ObjectKind},
        story::{Action, Actions, Trigger},
    },
    text::{self, versioned},
};

const FILE: &str = "levels/a/level.ron";
const LEVEL: &str = r##"#![enable(implicit_some)]
// note 1
Level( // note 2
    objects: {
        /* note 3 /* nested */ */ 2: (kind: Exit, position: (1, 2, 3), fixed: false), // note 4
        // note 5
        1: (
            kind: Prop(model: "a\\b.obj" /* note 6 */), // note 7
            position: (0, // note 8
                0, 0)
        )
    },
    title: r#"A "// title""#, // note 9
    terrain: (layers: [(size: 2), /* note 10 */ (size: 3)]),
    triggers: {3: (actions: [
        Checkpoint, // note 11
        Wait(1), // note 12
    ])},
    environment: (water: Some(1.5))
) // note 13
"##;

fn saved(old: &str, level: &Level) -> String {
    String::from_utf8(level.to_text(&files([(FILE, old.into())]), "a").unwrap().1).unwrap()
}

fn read(text: &str) -> Level {
    Level::read_text(&files([(FILE, text.into())]), "a").unwrap()
}

const EDITS: [fn(&mut Level); 11] = [
    |level| level.title += "!",
    |level| level.briefing += "\n// not a comment",
    |level| _ = level.objects.pop_first(),
    |level| _ = level.objects.insert(Id(level.last_id().0 + 1), Object::new(ObjectKind::Zone, glam::Vec3::ONE)),
    |level| level.objects.values_mut().for_each(|object| object.position.y += 1.0),
    |level| level.objects.values_mut().for_each(|object| object.kind = ObjectKind::Ladder),
    |level| level.triggers.values_mut().for_each(|trigger| trigger.actions.insert(0, Action::Win)),
    |level| level.triggers.values_mut().for_each(|trigger| trigger.actions.swap(0, 1)),
    |level| level.terrain.layers.reverse(),
    |level| _ = level.terrain.layers.pop(),
    |level| level.environment.water = level.environment.water.xor(Some(2.0)),
];

proptest! {
    #![proptest_config(seeded(256))]
    #[test]
    fn any_edits_are_saved_exactly_and_every_comment_is_kept(edits in prop::collection::vec(0..EDITS.len(), 1..8)) {
        let (mut text, mut level) = (LEVEL.to_owned(), read(LEVEL));
        for edit in edits {
            EDITS[edit](&mut level);
            text = saved(&text, &level);
            prop_assert_eq!(&read(&text), &level);
            prop_assert_eq!(text.matches("note ").count(), 13, "{}", text);
            prop_assert!(text.contains("// note 1\nLevel( // note 2"), "it was written afresh: {}", text);
            prop_assert_eq!(&saved(&text, &level), &text);
        }
    }

    #[test]
    fn no_damage_to_the_old_text_spoils_a_save(at in 0..LEVEL.len(), length in 0..9_usize, put in "[(){},:\"/*\\[\\]r#é\\\\']{0,3}") {
        let old = format!("{}{put}{}", &LEVEL[..at], &LEVEL[(at + length).min(LEVEL.len())..]);
        let level = read(LEVEL);
        prop_assert_eq!(read(&saved(&old, &level)), level);
    }
}

#[test]
fn only_what_has_changed_is_rewritten() {
    let old = "(\n    version: 2,\n    weapons: {\n        // Loud.\n        \"gun\": (\n            noise: 90, // Metres.\n        ),\n    },\n)\n";
    let mut definitions: Definitions = versioned::read("d", old.as_bytes()).unwrap();
    let gun = definitions.weapons.get_mut("gun").unwrap();
    (gun.noise, gun.slot) = (80.0, 3);
    let new = String::from_utf8(versioned::write_over("d", &definitions, Some(old.as_bytes())).unwrap()).unwrap();
    assert_eq!(new, old.replace("noise: 90", "slot: 3,\n            noise: 80.0"));
}

#[test]
fn an_action_keeps_its_id_whether_the_editor_or_a_hand_adds_another_above() {
    let actions = |list: &str| text::read::<Trigger>("", format!("(actions: [{list}])").as_bytes()).unwrap().actions;
    let ids = |actions: &Actions| Vec::from_iter(actions.with_ids().map(|(id, _)| id));
    let before = actions(r#"Objective(name: "a", text: "Go"), Wait(1), Wait(2)"#);
    let by_hand = actions(r#"Objective(name: "b"), Say(), Objective(name: "a", text: "Run"), Wait(5), Wait(2)"#);
    assert_eq!(ids(&by_hand)[2..], ids(&before));

    let mut edited = before.clone();
    edited.insert(0, Action::Wait(9.0));
    let edited: Actions = text::read("", &text::write("", &edited, 0).unwrap()).unwrap();
    assert_eq!((&ids(&edited)[1..], &edited[0]), (&ids(&before)[..], &Action::Wait(9.0)));
    assert_eq!(text::compact(&ids(&before)), "[1764,4369,4370]", "saved games hold these");
}
