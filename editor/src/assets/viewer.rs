//! One asset on its own, beside its import settings.

use ridgeline_editor_core::{game::definition_edits, objects::enemies};
use ridgeline_formats::{
    model::ClipRole,
    project::{
        Environment,
        atmosphere::{Decal, LoopingSound},
        object::Billboard,
    },
};

use super::{
    clip_files_form::{self, ClipFilesForm},
    clip_form,
    collider_form::ColliderForm,
    import_form,
    model_preview::{self, OrbitAngle},
    pack_form, person, size_form, surface_form,
};
use crate::base::prelude::*;

#[derive(Default)]
pub(crate) struct AssetViewer {
    pub asset: Option<(AssetPath, AssetKind)>,
    /// What the rest of this was set up for.
    path: AssetPath,
    angle: OrbitAngle,
    clip: Option<String>,
    seconds: f32,
    paused: bool,
    image: Option<(Arc<Image>, TextureHandle)>,
    sky: RenderScene,
    colliders: ColliderForm,
    clip_files: ClipFilesForm,
}

impl AssetViewer {
    pub(crate) fn show(&mut self, ui: &mut Ui, editor: &mut EditorContext, preview: &RenderScene) {
        let Some((path, kind)) = self.asset.clone() else {
            let help = "Double-click an asset to see it here and change its import settings.";
            return theme::notice(ui, RichText::new(help).weak());
        };
        let model = (kind == AssetKind::Model).then(|| editor.session.assets().model(&path).ok()).flatten();
        if self.path != path {
            let idle =
                model.as_ref().and_then(|model| model.clips.get(model.clips_for(ClipRole::Idle).next().unwrap_or(0)));
            let (clip, sky) = (idle.map(|clip| clip.name.clone()), self.sky.clone());
            *self = Self { asset: self.asset.take(), path: path.clone(), clip, sky, ..Self::default() };
        }
        Panel::right("import settings").default_size(300.0).show_inside(ui, |ui| {
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| self.settings(ui, editor, kind, model.as_ref()));
        });
        if let Some(model) = model.as_deref().filter(|model| !model.clips.is_empty()) {
            Panel::bottom("scrubber").show_inside(ui, |ui| ui.horizontal(|ui| self.scrubber(ui, model)));
        }
        CentralPanel::default().frame(Frame::new().fill(theme::BAR)).show_inside(ui, |ui| {
            match (editor.session.assets().load(kind, &path), model) {
                (Err(error), _) => theme::notice(ui, RichText::new(error.to_string()).color(theme::ERROR)),
                (_, Some(model)) => self.show_model(ui, preview, &model, &editor.session),
                _ if kind == AssetKind::Texture => self.show_texture(ui, &editor.session),
                _ if kind == AssetKind::Sky => self.show_sky(ui, &editor.session),
                _ => _ = ui.centered_and_justified(|ui| ui.label(RichText::new(icon::WAVEFORM).size(96.0).weak())),
            }
        });
    }

    fn settings(&mut self, ui: &mut Ui, editor: &mut EditorContext, kind: AssetKind, model: Option<&Arc<Model>>) {
        let path = self.path.clone();
        let has_only_clips = model.is_some_and(|model| model.has_only_clips());
        ui.add_space(4.0);
        ui.label(RichText::new(import::display_name(&path)).size(16.0).strong()).on_hover_text(&*path);
        ui.horizontal_wrapped(|ui| {
            if !has_only_clips {
                use_buttons(ui, editor, &path, kind);
            }
            editor.actions.button(ui, AssetAction::Move(path.clone()));
        });
        // A compressed model or an Opus sound has the extension of one that the game reads.
        if editor.session.assets().load(kind, &path).is_err()
            && ui.button("Convert it").on_hover_text("Imports this file").clicked()
        {
            editor.actions.push(AssetAction::ImportCopied(vec![path.clone()]));
        }
        for warning in model.iter().flat_map(|model| &model.warnings) {
            ui.colored_label(theme::WARNING, format!("{} {warning}", icon::WARNING));
        }
        if let Some(model) = model {
            clip_files_form::users(ui, editor, &path, model);
            self.clip_files.offer(ui, editor, &path, model);
        }
        ui.separator();
        let before = editor.session.document.project().imports.get(&path).cloned().unwrap_or_default();
        let mut settings = before.clone();
        if let Some(model) = model.filter(|_| has_only_clips) {
            clip_form::show(ui, &mut settings.clips, model, &mut self.clip, &editor.library);
        } else if let Some(model) = model {
            form::section(ui, "Size and axes", |ui| {
                size_form::show(ui, &mut settings, model);
                pack_form::share_scale(ui, editor, &path, &before);
                import_form::placement(ui, &mut settings, model);
            });
            self.colliders.show(ui, &mut settings, model);
            if let Some(part) = import_form::model(ui, &mut settings, model, &editor.library) {
                let prop = Prop { model: path.clone(), part: Some(part), ..Prop::default() };
                editor.actions.place(ObjectKind::Prop(prop));
            }
            self.clip_files.list(ui, &mut settings.clip_files, &path, model);
            clip_form::show(ui, &mut settings.clips, model, &mut self.clip, &editor.library);
        } else if kind == AssetKind::Texture {
            import_form::colour_key(ui, &mut settings);
            form::section(ui, "Surface of brushes", |ui| {
                surface_form::texture(ui, &mut settings, &path, editor.session.assets(), &editor.library);
            });
        }
        import_form::credit(ui, &mut settings);
        pack_form::share_credit(ui, editor, &path, &before);
        if ui.add_enabled(before != Default::default(), Button::new("Reset all settings")).clicked() {
            settings = Default::default();
        }
        if settings != before {
            editor.session.document.edit(Gesture::new("Change import settings")).set_import_settings(&path, settings);
        }
    }

    fn scrubber(&mut self, ui: &mut Ui, model: &Model) {
        ui.set_min_height(28.0);
        let (symbol, name) = if self.paused { (icon::PLAY, "Play the clip") } else { (icon::PAUSE, "Pause") };
        self.paused ^= ui.button(symbol).on_hover_text(name).clicked();
        let clips = model.clips.iter().map(|clip| (Some(clip.name.clone()), clip.name.as_str()));
        let options = std::iter::once((None, "Resting pose")).chain(clips);
        ui.allocate_ui_with_layout([150.0, 21.0].into(), Layout::left_to_right(Align::Center), |ui| {
            form::menu(ui, &mut self.clip, "Resting pose", options)
        });
        let Some(clip) = self.clip.as_deref().and_then(|name| model.clip_named(name)).map(|index| &model.clips[index])
        else {
            return;
        };
        if !self.paused && clip.frame_count > 1 {
            // One that doesn't loop holds its last frame for a moment.
            let round = clip.duration() + if clip.looping { 0.0 } else { 0.6 };
            self.seconds = (self.seconds + ui.input(|input| input.stable_dt).min(0.25)) % round.max(0.01);
            ui.ctx().request_repaint();
        }
        let last = clip.frame_count.saturating_sub(1);
        let mut frame = ((self.seconds * clip.frames_per_second + 0.01) as usize).min(last);
        ui.spacing_mut().slider_width = (ui.available_width() - 96.0).max(40.0);
        if ui.add(Slider::new(&mut frame, 0..=last).prefix("Frame ")).changed() {
            (self.seconds, self.paused) = (frame as f32 / clip.frames_per_second, true);
        }
    }

    /// Lets a drag turn the view and the wheel zoom it.
    fn orbit_area(&mut self, ui: &mut Ui) -> Rect {
        let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::drag());
        self.angle.yaw -= response.drag_delta().x * 0.5;
        self.angle.pitch = (self.angle.pitch - response.drag_delta().y * 0.5).clamp(-89.0, 89.0);
        if response.hovered() {
            self.angle.zoom =
                (self.angle.zoom * (ui.input(|input| input.smooth_scroll_delta.y) * 0.003).exp()).clamp(0.2, 4.0);
        }
        rect
    }

    fn show_model(&mut self, ui: &mut Ui, preview: &RenderScene, model: &Arc<Model>, session: &Session) {
        let rect = self.orbit_area(ui);
        let clip = self.clip.as_deref().and_then(|name| model.clip_named(name));
        let angle = OrbitAngle { zoom: self.angle.zoom * rect.aspect_ratio().min(1.0) * 0.9, ..self.angle };
        let mut view =
            model_preview::view(model, clip.map(|clip| Pose::at(clip, self.seconds)).unwrap_or_default(), angle);
        person::stand_beside(&mut view, model, angle, session.assets());
        let mut overlay = floor_grid(model);
        self.colliders.draw(&mut overlay, &model_preview::transform(model));
        view.lines.extend(to_lines(overlay));
        preview.paint(ui, rect, view);
    }

    fn show_texture(&mut self, ui: &mut Ui, session: &Session) {
        let Ok(image) = session.assets().texture(&self.path) else { return };
        self.image.take_if(|(shown, _)| !Arc::ptr_eq(shown, &image));
        let upload = || images::upload(ui.ctx(), &images::shrink(&image, 1024));
        let (_, texture) = self.image.get_or_insert_with(|| (image.clone(), upload()));
        let image = egui::Image::new(&*texture).fit_to_exact_size(ui.available_size() * 0.9);
        ui.centered_and_justified(|ui| ui.add(image));
    }

    fn show_sky(&mut self, ui: &mut Ui, session: &Session) {
        let rect = self.orbit_area(ui);
        self.sky
            .set_environment(&Environment { sky: Some(self.path.clone()), ..Environment::default() }, session.assets());
        let camera =
            Camera { yaw: self.angle.yaw, pitch: -self.angle.pitch, vertical_fov_degrees: 75.0, ..Camera::default() };
        self.sky.paint(ui, rect, FrameView { camera, ..FrameView::default() });
    }
}

/// The buttons that put the asset to use.
fn use_buttons(ui: &mut Ui, editor: &mut EditorContext, path: &AssetPath, kind: AssetKind) {
    let mut main_button = |name: &str| ui.add(theme::main_button(name)).clicked();
    match kind {
        AssetKind::Model => {
            if main_button("Place") {
                editor.actions.place(ObjectKind::Prop(Prop { model: path.clone(), ..Prop::default() }));
            }
            if ui.button("Place as an enemy").clicked() {
                let add =
                    |session: &mut Session| enemies::enemy_kind_for(session, Gesture::new("Add enemy kind"), path);
                match editor.reporting_setup(path, add) {
                    Ok(kind) => editor.actions.place(ObjectKind::Enemy(Enemy { kind, ..Enemy::default() })),
                    Err(error) => editor.messages.error(error),
                }
            }
            if ui.button("Make a weapon").clicked() {
                match definition_edits::add(&mut editor.session, DefKind::Weapon, Some(path)) {
                    Ok(name) => editor.actions.push(GameAction::ShowDefinition(DefKind::Weapon, name)),
                    Err(error) => editor.messages.error(error),
                }
            }
        }
        AssetKind::Texture => {
            let texture = path.clone();
            if main_button("Place as a billboard") {
                editor.actions.place(ObjectKind::Billboard(Billboard { texture, ..Billboard::default() }));
            } else if ui.button("Place as a decal").clicked() {
                editor.actions.place(ObjectKind::Decal(Decal { texture, ..Decal::default() }));
            }
        }
        AssetKind::Sound if main_button("Place as a looping sound") => {
            editor.actions.place(ObjectKind::Sound(LoopingSound { sound: path.clone(), ..LoopingSound::default() }));
        }
        AssetKind::Sky if main_button("Use as this level's sky") => {
            let mut settings = LevelSettings::of(editor.session.document.level());
            settings.environment.sky = Some(path.clone());
            editor.session.document.step("Change sky", |edit| edit.set_settings(settings));
            editor.actions.push(Action::ShowPanel(Tab::Viewport));
        }
        _ => {}
    }
}

/// A grid through the model's origin, with an arrow the way it should face.
fn floor_grid(model: &Model) -> Overlay {
    let (mut overlay, transform) = (Overlay::default(), model_preview::transform(model));
    let reach = model_preview::sphere(model).radius.max(1e-3);
    let at = |x: f32, z: f32| transform.transform_point3(Vec3::new(x, 0.0, z) * reach);
    for along in (-4..=4).map(|line| line as f32 / 4.0) {
        overlay.line(at(along, -1.0), at(along, 1.0), [60, 70, 90, 60]);
        overlay.line(at(-1.0, along), at(1.0, along), [60, 70, 90, 60]);
    }
    for from in [at(0.0, 0.0), at(0.12, -0.8), at(-0.12, -0.8)] {
        overlay.line(from, at(0.0, -1.0), [230, 120, 20, 255]);
    }
    overlay
}
