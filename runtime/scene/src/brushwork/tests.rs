use glam::Vec3;
use ridgeline_formats::{
    bounds::Aabb,
    brush::{Brush, FaceKind, FaceTexture},
    images::Image,
    io::source::Files,
};

use super::*;

fn assets() -> Assets {
    let fence = Image::from_fn(2, 2, |x, _| [255, 255, 255, 255 * x as u8]).to_png().unwrap();
    Assets::new(Arc::new(Files::from([("fence.png".into(), fence)])), Default::default())
}

fn block(min: [f32; 3], max: [f32; 3]) -> Brush {
    Brush::cuboid(Aabb { min: min.into(), max: max.into() }, &FaceTexture::default()).unwrap()
}

fn textured(mut brush: Brush, texture: &FaceTexture) -> Brush {
    brush.textures_mut().for_each(|(_, own)| own.clone_from(texture));
    brush
}

fn set(brushwork: &mut Brushwork, id: usize, brush: Option<&Brush>) {
    let object = brush.and_then(|brush| Object::from_brushes(std::slice::from_ref(brush)));
    brushwork.set_object(Id(id as u32), object.as_ref(), &assets());
}

fn built(brushes: &[Brush], cut: Option<f32>) -> Brushwork {
    let mut brushwork = Brushwork::default();
    brushes.iter().enumerate().for_each(|(id, brush)| set(&mut brushwork, id, Some(brush)));
    brushwork.refresh(cut);
    brushwork
}

fn chunks(node: &Node) -> Vec<Arc<Chunk>> {
    node.chunk.iter().cloned().chain(node.children.iter().flat_map(chunks)).collect()
}

/// The whole square metres that are drawn of each of the first objects.
fn areas<const N: usize>(brushwork: &Brushwork) -> [f32; N] {
    let mut areas = [0.0; N];
    for polygon in chunks(&brushwork.root).iter().flat_map(|it| &it.meshes).flat_map(|mesh| &mesh.polygons) {
        let fan = polygon.corners.windows(2).map(|it| (it[0] - polygon.corners[0]).cross(it[1] - polygon.corners[0]));
        areas[polygon.brush.id.0.0 as usize] += fan.sum::<Vec3>().length() * 0.5;
    }
    areas.map(f32::round)
}

#[test]
fn what_is_inside_or_against_an_opaque_solid_is_not_drawn() {
    let (cube, beside) = (block([-2.0; 3], [0.0; 3]), block([0.0, -2.0, -2.0], [2.0, 0.0, 0.0]));
    let with = |other: Brush| areas(&built(&[cube.clone(), other], None));
    assert_eq!(with(beside.clone()), [20.0, 20.0]);
    assert_eq!(with(block([-1.0; 3], [1.0; 3])), [21.0, 21.0]);
    assert_eq!(with(block([-1.5; 3], [-0.5; 3])), [24.0, 0.0]);
    // Where they share a plane, the later one is drawn.
    assert_eq!(with(cube.clone()), [0.0, 24.0]);
    assert_eq!(with(block([-1.0, -2.0, -2.0], [1.0, 0.0, 0.0])), [12.0, 20.0]);

    for contents in [Contents::Clip, Contents::Decoration, Contents::Liquid] {
        assert_eq!(with(beside.clone().with_contents(contents)), [24.0, 20.0], "{contents:?}");
    }
    assert_eq!(with(textured(beside.clone(), &FaceTexture::tiled("fence.png", 1.0))), [24.0, 20.0]);
    assert_eq!(with(textured(beside.clone(), &FaceTexture { kind: FaceKind::Sky, ..Default::default() })), [20.0; 2]);
    assert_eq!(areas(&built(&[cube, beside].map(|it| it.with_contents(Contents::Liquid)), None)), [20.0, 20.0]);
}

#[test]
fn a_cutaway_closes_the_brushes_that_it_goes_through_and_can_be_undone() {
    let mut brushwork = built(&[block([0.0; 3], [2.0, 3.0, 2.0]), block([0.0, 3.0, 0.0], [2.0, 23.0, 2.0])], Some(1.0));
    assert_eq!(areas(&brushwork), [16.0, 0.0]);
    brushwork.refresh(Some(3.0));
    assert_eq!(areas(&brushwork), [32.0, 0.0]);
    brushwork.refresh(None);
    assert_eq!(areas(&brushwork), [28.0, 164.0]);
}

#[test]
fn an_edit_builds_only_the_chunks_that_it_touches_even_on_one_huge_floor() {
    let post = |index: usize, height: f32| {
        let [x, z] = [index % 20, index / 20].map(|step| step as f32 * 6.0 - 59.0);
        block([x, 0.0, z], [x + 1.0, height, z + 1.0])
    };
    let mut brushes = Vec::from_iter((0..400).map(|index| post(index, 2.0)));
    brushes.push(block([-5000.0, -1.0, -5000.0], [5000.0, 0.0, 5000.0]));
    let mut brushwork = built(&brushes, None);
    let before = chunks(&brushwork.root);
    set(&mut brushwork, 7, Some(&post(7, 4.0)));
    set(&mut brushwork, 8, Some(&brushes[8]));
    set(&mut brushwork, 300, None);
    brushwork.refresh(None);
    let rebuilt = chunks(&brushwork.root).into_iter().filter(|new| !before.iter().any(|old| Arc::ptr_eq(old, new)));
    // Each of the two posts stands in two cells.
    assert_eq!((rebuilt.count(), before.len() > 100), (4, true));
    let areas: [f32; 401] = areas(&brushwork);
    assert_eq!([areas[7], areas[8], areas[300]], [17.0, 9.0, 0.0]);
}
