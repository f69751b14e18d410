//! The sun's two shadow map cascades: a sharp one in front of the camera, and a wide one that is seldom redrawn.

mod frustum;

pub(super) use frustum::ShadowFrustum;

use glam::{IVec2, Mat4};
use ridgeline_formats::bounds::BoundingSphere;
use three_d::{Context, Viewport};

use super::{
    driver::Driver,
    framebuffer::{DepthMap, RenderTarget},
};
use frustum::{SIZE, TexelRect};

const WHOLE: TexelRect = [0, 0, SIZE, SIZE];
/// With more dynamic casters than this, one copy of the whole map is quicker than one for each.
const MAX_DIRTY_RECTS: usize = 128;

pub(super) struct ShadowMap {
    pub depths: DepthMap,
    pub frustum: ShadowFrustum,
}

impl ShadowMap {
    pub(super) fn new(context: &Context, size: u32, frustum: ShadowFrustum) -> Option<Self> {
        Some(Self { depths: DepthMap::new(context, size)?, frustum })
    }
}

/// What to draw into a map.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Casters {
    /// The terrain, billboards, and the models that never move.
    Static,
    Dynamic,
    /// The static casters, and props that only loop a clip.
    Scenery,
}

/// Static casters cost the most to draw, so their depths are cached and scrolled with the camera. Each frame restores
/// only the rectangles that dynamic casters covered in the last.
#[derive(Default)]
pub(super) struct SunShadows {
    maps: Option<Cascades>,
    /// Since the last frame.
    has_changed: bool,
    far_is_stale: bool,
}

struct Cascades {
    static_depths: DepthMap,
    near: ShadowMap,
    far: ShadowMap,
    /// Where `near` differs from `static_depths`.
    dirty_rects: Vec<TexelRect>,
}

impl SunShadows {
    pub(super) fn are_possible(driver: &Driver) -> bool {
        driver.max_texture_side.min(driver.max_target_side) >= SIZE as u32
    }

    pub(super) fn invalidate(&mut self) {
        (self.far_is_stale, self.has_changed) = (true, true);
    }

    pub(super) fn is_stale(&self) -> bool {
        self.far_is_stale
    }

    /// `cast` draws into the map that is bound, and gives a sphere round each model that it drew.
    pub(super) fn update(
        &mut self,
        context: &Context,
        [near, far]: [ShadowFrustum; 2],
        mut cast: impl FnMut(Viewport, Mat4, Casters) -> Vec<BoundingSphere>,
    ) -> Option<[&ShadowMap; 2]> {
        let (is_new, has_changed) = (self.maps.is_none(), std::mem::take(&mut self.has_changed));
        // A drag changes the scene in every frame, so the far map waits for a frame with no change.
        let has_settled = self.far_is_stale && !has_changed;
        self.far_is_stale &= has_changed;
        if is_new {
            let map = |frustum| ShadowMap::new(context, SIZE as u32, frustum);
            let static_depths = DepthMap::new(context, SIZE as u32)?;
            self.maps = Some(Cascades { static_depths, near: map(near)?, far: map(far)?, dirty_rects: Vec::new() });
        }
        let Cascades { static_depths, near: shown, far: wide, dirty_rects } = self.maps.as_mut()?;
        let mut redraw = |map: &DepthMap, frustum: &ShadowFrustum, rect @ [x, y, right, top]: TexelRect, casters| {
            if x < right && y < top {
                let viewport = Viewport { x, y, width: (right - x) as u32, height: (top - y) as u32 };
                RenderTarget { scissor: viewport.into(), ..map.target }.clear_depth(context);
                cast(viewport, frustum.cropped_to(rect), casters);
            }
        };
        if is_new || has_settled || wide.frustum != far {
            redraw(&wide.depths, &far, WHOLE, Casters::Scenery);
            (wide.frustum, self.far_is_stale) = (far, false);
        }
        match shown.frustum.scrolled_towards(&near).filter(|_| !is_new && !has_changed) {
            Some((_, IVec2::ZERO)) => {}
            Some((frustum, by)) => {
                let kept @ [left, bottom, right, top] =
                    [-by.x, -by.y, SIZE - by.x, SIZE - by.y].map(|at| at.clamp(0, SIZE));
                shown.depths.copy_from(static_depths, &[kept], by.into());
                std::mem::swap(&mut shown.depths, static_depths);
                for strip in
                    [[0, 0, left, SIZE], [right, 0, SIZE, SIZE], [left, 0, right, bottom], [left, top, right, SIZE]]
                {
                    redraw(static_depths, &frustum, strip, Casters::Static);
                }
                (shown.frustum, *dirty_rects) = (frustum, vec![WHOLE]);
            }
            None => {
                redraw(static_depths, &near, WHOLE, Casters::Static);
                (shown.frustum, *dirty_rects) = (near, vec![WHOLE]);
            }
        }
        shown.depths.copy_from(static_depths, dirty_rects, [0, 0]);
        let moving = cast(shown.depths.target.viewport, shown.frustum.clip_from_world, Casters::Dynamic);
        let rects = || moving.iter().map(|&sphere| shown.frustum.rect_under(sphere)).collect();
        *dirty_rects = if moving.len() > MAX_DIRTY_RECTS { vec![WHOLE] } else { rects() };
        Some([shown, wide])
    }
}
