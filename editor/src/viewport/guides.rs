//! Draws the lines, tiles and labels that the waypoints and the checks add to the view.

use std::sync::LazyLock;

use ridgeline_editor_core::tools::guides::{GuideDrawing, GuideLabel};
use ridgeline_runtime::render::{Sprite, SpriteFacing};

use crate::base::prelude::*;

const MAX_LABELS: usize = 40;
static WHITE: LazyLock<Arc<Image>> = LazyLock::new(|| Image::from_fn(1, 1, |_, _| [255; 4]).into());

/// Gives the labels, to paint over the view.
pub(super) fn add_to(view: &mut FrameView, drawing: GuideDrawing) -> Vec<GuideLabel> {
    view.sprites.extend(drawing.quads.iter().map(|quad| Sprite {
        texture: Some(WHITE.clone()),
        centre: quad.centre,
        size: 1.0,
        facing: SpriteFacing::Flat { halves: quad.half_axes },
        colour: quad.colour,
        additive: false,
        is_lit: false,
    }));
    view.lines.extend(to_lines(drawing.overlay));
    drawing.labels
}

/// Leaves out those that would cover an earlier one.
pub(super) fn paint(canvas: &ViewCanvas, labels: &[GuideLabel]) {
    let mut placed = Labels::new(canvas.painter.clone(), 1);
    for label in labels {
        let Some(above) = canvas.on_screen(label.position).filter(|&at| canvas.rect.contains(at)) else { continue };
        let [red, green, blue, _] = label.colour;
        let colour = Color32::from_rgb(red, green, blue).lerp_to_gamma(Color32::WHITE, 0.35);
        placed.add_above(above - vec2(0.0, 4.0), &label.text, colour);
        if placed.count() == MAX_LABELS {
            break;
        }
    }
}
