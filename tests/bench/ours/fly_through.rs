//! A process of its own that flies the camera's path in the game's window, as the peer's `frame.gd` does.

use std::{path::Path, sync::Arc, time::Instant};

use eframe::{
    App, Frame, NativeOptions,
    egui::{Ui, ViewportCommand},
};
use glam::{Affine3A, Vec3};
use ridgeline_formats::model::{Model, Pose};
use ridgeline_runtime::{
    render::{Camera, FrameView, RenderActor, RenderQuality, RenderScene},
    window,
};
use ridgeline_sim::angles::yaw_of;
use ridgeline_tests::programs::open_project;

use crate::{
    fixture,
    measurement::median,
    scene::{CHARACTER, PeerScene},
};

pub(crate) const FLAG: &str = "--fly";
const WARM_UP: usize = 20;

struct FlyThrough<'a> {
    scene: PeerScene,
    render_scene: RenderScene,
    /// For the picture that is compared with the peer's, which has no baked light.
    unbaked: RenderScene,
    character: Arc<Model>,
    shadows: bool,
    screenshot: &'a Path,
    frame_starts: Vec<Instant>,
}

/// Prints the median frame time, and saves a screenshot of the first pose.
pub(crate) fn fly(scene: &Path, project: &Path, shadows: bool, screenshot: &Path) {
    let session = open_project(project);
    let (scene, render_scene) = (PeerScene::read(scene), fixture::lit_scene(&session));
    let character = session.assets().model(&CHARACTER.into()).unwrap();
    let fly_through = FlyThrough {
        unbaked: fixture::render_scene(&session),
        scene,
        render_scene,
        character,
        shadows,
        screenshot,
        frame_starts: Vec::new(),
    };
    let options = NativeOptions { vsync: false, ..window::options("Flight", [1280.0, 720.0]) };
    eframe::run_native("Flight", options, Box::new(|_| Ok(Box::new(fly_through)))).unwrap();
}

impl FlyThrough<'_> {
    fn view(&self, pose: usize) -> FrameView {
        let (viewpoint, seconds) = (&self.scene.camera[pose], self.frame_starts.len() as f32 / 60.0);
        let (yaw, vertical_fov_degrees) = (yaw_of(viewpoint.look_at - viewpoint.pos), self.scene.view.fov_y_deg);
        // Each has its own phase, so no two can share a draw.
        let actor = |&feet: &Vec3| RenderActor {
            model: self.character.clone(),
            transform: Affine3A::from_translation(feet),
            pose: Pose::at(0, seconds * 0.2 + feet.x),
            tint: [0; 4],
            object: None,
        };
        FrameView {
            camera: Camera { position: viewpoint.pos, yaw, vertical_fov_degrees, ..Camera::default() },
            seconds,
            playing: true,
            actors: self.scene.enemies.iter().map(actor).collect(),
            quality: if self.shadows { RenderQuality::HIGH } else { RenderQuality::MEDIUM },
            ..FrameView::default()
        }
    }
}

impl App for FlyThrough<'_> {
    fn ui(&mut self, ui: &mut Ui, frame: &mut Frame) {
        let (count, poses) = (self.frame_starts.len(), self.scene.camera.len());
        self.frame_starts.push(Instant::now());
        let pose = count.checked_sub(WARM_UP).unwrap_or(count * poses / WARM_UP);
        if pose < poses {
            self.render_scene.paint(ui, ui.max_rect(), self.view(pose));
        } else if pose == poses {
            let lengths = self.frame_starts[WARM_UP..].windows(2).map(|pair| (pair[1] - pair[0]).as_secs_f64() * 1e3);
            let size = ui.max_rect().size() * ui.pixels_per_point();
            println!("{}", serde_json::json!({"median_ms": median(lengths), "size": [size.x as u32, size.y as u32]}));
            let image =
                std::mem::take(&mut self.unbaked).capture(frame.gl().unwrap(), [1280, 720], &self.view(0)).unwrap();
            std::fs::write(self.screenshot, image.to_png().unwrap()).unwrap();
            self.render_scene = RenderScene::default();
            ui.send_viewport_cmd(ViewportCommand::Close);
        }
        ui.request_repaint();
    }
}
