//! Keeps the texture changes of frames that are never drawn.
//!
//! eframe runs frames while the window is minimised or covered, and throws their changes away. If the fonts' atlas is
//! among them, text is garbled from then on.

use eframe::egui::{FullOutput, Plugin, RawInput, TexturesDelta};

#[derive(Default)]
pub(super) struct HiddenFrames {
    is_hidden: bool,
    kept: TexturesDelta,
}

impl Plugin for HiddenFrames {
    fn debug_name(&self) -> &'static str {
        "hidden frames"
    }

    fn input_hook(&mut self, input: &mut RawInput) {
        self.is_hidden = input.viewport().visible() == Some(false);
    }

    fn output_hook(&mut self, output: &mut FullOutput) {
        self.kept.append(std::mem::take(&mut output.textures_delta));
        if !self.is_hidden {
            output.textures_delta = std::mem::take(&mut self.kept);
        }
    }
}

#[cfg(test)]
mod tests {
    use eframe::egui::{Color32, ColorImage, Context, ViewportId};

    use super::*;

    #[test]
    fn a_texture_made_while_minimised_is_uploaded_with_the_next_frame_that_is_drawn() {
        let context = Context::default();
        context.add_plugin(HiddenFrames::default());
        let uploads = |is_minimised| {
            let mut input = RawInput::default();
            input.viewports.entry(ViewportId::ROOT).or_default().minimized = Some(is_minimised);
            Vec::from_iter(context.run_ui(input, |_| ()).textures_delta.set.into_iter().map(|(id, _)| id))
        };
        uploads(false);
        let texture = context.load_texture("", ColorImage::filled([1, 1], Color32::RED), Default::default());
        assert_eq!([uploads(true), uploads(false), uploads(false)], [vec![], vec![texture.id()], vec![]]);
    }
}
