use ridgeline_formats::project::object::{Enemy, ObjectKind};

use super::{
    outliner::{ObjectTree, TreeHeading},
    selection::{ObjectFlag, SelectMode},
    volume_overlay::{COLLISION, HEAD, HIT_BOX, OVERLAP},
    *,
};
use crate::tools::{
    overlay::{Overlay, OverlayOptions},
    picking::pick,
};

#[test]
fn a_click_takes_the_outermost_group_and_each_double_click_goes_one_further_in() {
    let mut fixture = Fixture::new();
    let [a, b, c, d] = [("House/Table", 10.0), ("House/Table", 13.0), ("House", 16.0), ("", 19.0)]
        .map(|(group, x)| fixture.add_to_group(group, x));
    let mut click = |hit, click| {
        selection::click(&mut fixture.session, hit, click);
        fixture.selected()
    };
    assert_eq!(click(Some(a), SelectMode::Replace), [a, b, c]);
    assert_eq!(click(Some(a), SelectMode::Enter), [a, b]);
    assert_eq!(click(Some(a), SelectMode::Enter), [a]);
    assert_eq!(click(Some(b), SelectMode::Replace), [b]);
    assert_eq!(click(Some(c), SelectMode::Replace), [c]);
    assert_eq!(click(Some(d), SelectMode::Replace), [d]);
    assert_eq!(click(Some(b), SelectMode::Toggle), [a, b, c, d]);
    assert_eq!(click(Some(c), SelectMode::Toggle), [d]);
    assert_eq!(click(None, SelectMode::Replace), []);
    selection::box_select(&mut fixture.session, |point| (15.0..20.0).contains(&point.x), true, false);
    assert_eq!(fixture.selected(), [a, b, c, d]);
}

#[test]
fn groups_nest_and_come_apart_and_triggers_follow_a_new_name() {
    let mut fixture = Fixture::new();
    let [a, b, c] = [("Wave", 10.0), ("Wave", 13.0), ("", 16.0)].map(|(group, x)| fixture.add_to_group(group, x));
    fixture.add_trigger(r#"when: GroupCleared("Wave"), actions: [Spawn(Group("Wave"))]"#, &[]);
    let paths = |fixture: &Fixture| [a, b, c].map(|id| fixture.get(id).group.clone());
    fixture.select(&[a, b, c]);
    assert_eq!(groups::group(&mut fixture.session).unwrap(), "Group");
    fixture.select(&[a]);
    groups::group(&mut fixture.session);
    assert_eq!(paths(&fixture), ["Group/Wave/Group 2", "Group/Wave", "Group"]);

    let document = &mut fixture.session.document;
    assert!(["Group", "a/b", " "].iter().all(|name| groups::rename(document, "Wave", name).is_err()));
    groups::rename(document, "Wave", "Raid").unwrap();
    assert_eq!(*fixture.last_trigger(), trigger(r#"when: GroupCleared("Raid"), actions: [Spawn(Group("Raid"))]"#, &[]));
    fixture.select(&[a, b, c]);
    groups::ungroup(&mut fixture.session).unwrap();
    assert!(groups::ungroup(&mut fixture.session).unwrap_err().contains("Raid"));
    assert_eq!(paths(&fixture), ["Raid/Group 2", "Raid", ""]);
}

#[test]
fn what_is_hidden_or_locked_is_not_selected_and_nothing_lands_on_what_is_hidden() {
    let mut fixture = Fixture::new();
    let below = fixture.add_crate(20.0, 20.0);
    let roof = fixture.add_block(vec3(15.0, 5.0, 15.0), vec3(25.0, 6.0, 25.0));
    let ray = from_above(20.2, 20.1);
    for (flag, lands_at) in [(ObjectFlag::Hidden, 2.0), (ObjectFlag::Locked, 6.0)] {
        fixture.select(&[roof]);
        flag.set(&mut fixture.session, [roof], true);
        assert_eq!((fixture.selected(), pick(&fixture.session, ray, false)), (vec![], Some(below)));
        let landing = fixture.session.raycast_point(ray.origin, ray.direction, &[]).unwrap();
        assert_near(landing, ray.origin.with_y(lands_at));
        selection::all(&mut fixture.session);
        assert_eq!(fixture.selected(), [Id(1), below]);
        flag.clear_all(&mut fixture.session);
        assert_eq!(pick(&fixture.session, ray, false), Some(roof));
    }
    fixture.select(&[below]);
    selection::isolate(&mut fixture.session);
    assert_eq!(*fixture.session.document.object_index().hidden(), [Id(1), roof].into());
}

#[test]
fn the_outliner_folds_many_of_a_kind_finds_by_any_word_and_unfolds_to_the_selection() {
    let mut fixture = Fixture::new();
    let many: Vec<Id> = (0..6_u8).map(|x| fixture.add_crate(x.into(), 5.0)).collect();
    let named = fixture.add(Object { name: "Hidden Loot".into(), group: "Cellar".into(), ..crate_at(Vec3::ONE) });
    let (mut tree, document) = (ObjectTree::default(), &fixture.session.document);
    let name_of = |it: &Object| if it.kind == ObjectKind::Start { "Start" } else { "Crate" }.to_owned();
    let rows = |tree: &ObjectTree| {
        let rows = (0..tree.row_count()).filter_map(|row| tree.row(row));
        rows.map(|row| (row.depth, tree.objects(row).len())).collect::<Vec<_>>()
    };
    tree.update(document, "", name_of);
    assert_eq!(rows(&tree), [(0, 1), (0, 1), (0, 6)]);
    assert_eq!(tree.row(0).unwrap().heading, Some(TreeHeading::Group("Cellar".into())));
    assert_eq!((tree.reveal(&many.iter().copied().collect()), tree.row_count()), (Some(2), 3));
    assert_eq!((tree.reveal(&[many[2]].into()), tree.row_count()), (Some(5), 9));
    tree.update(document, "LOOT cellar cra", name_of);
    assert_eq!((rows(&tree), tree.objects(tree.row(1).unwrap())), (vec![(0, 1), (1, 1)], &[named][..]));
}

#[test]
fn volumes_are_drawn_for_the_selection_or_everything_and_overlaps_stand_out() {
    let mut fixture = Fixture::new();
    let ids = [10.0, 11.0, 20.0].map(|x| fixture.add_crate(x, 10.0));
    let count = |fixture: &Fixture, shown, colour| {
        let mut overlay = Overlay::default();
        volume_overlay::while_editing(&mut overlay, &fixture.session, Vec3::ZERO, shown);
        overlay.lines.iter().filter(|line| line.1 == colour).count()
    };
    let shown = OverlayOptions { collision: true, overlaps: true, ..OverlayOptions::default() };
    assert_eq!([OVERLAP, COLLISION].map(|colour| count(&fixture, shown, colour)), [24, 12]);
    fixture.select(&ids[..1]);
    let shown = OverlayOptions { selection_only: true, ..shown };
    assert_eq!([OVERLAP, COLLISION].map(|colour| count(&fixture, shown, colour)), [12, 0]);

    fixture.select(&ids[2..]);
    crate::objects::enemies::make_enemies(&mut fixture.session).unwrap();
    fixture.session.refresh();
    assert!(matches!(fixture.get(ids[2]).kind, ObjectKind::Enemy(Enemy { .. })));
    let shown = OverlayOptions { hit_boxes: true, ..OverlayOptions::default() };
    // A crate has no shoulders, so it is fitted with no head.
    assert!(count(&fixture, shown, HIT_BOX) > 0 && count(&fixture, shown, HEAD) == 0);
    fixture.define(|definitions| definitions.enemies.values_mut().for_each(|kind| kind.head_share = 0.2));
    fixture.session.refresh();
    assert!(count(&fixture, shown, HEAD) > 0);
}
