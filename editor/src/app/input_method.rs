//! Mends what egui makes of an input method's events, as for Chinese, Japanese and Korean, and for dead keys on X11.

use eframe::egui::{Event, FullOutput, ImeEvent, Plugin, RawInput};
use ridgeline_runtime::window::on_x11;

#[derive(Default)]
pub(super) struct InputMethod {
    /// Whether a field shows text that is still being composed. egui keeps that as its selection.
    has_preedit: bool,
}

impl InputMethod {
    fn translate(&mut self, event: ImeEvent) -> Vec<ImeEvent> {
        let had_preedit = self.has_preedit;
        self.has_preedit = match &event {
            ImeEvent::Enabled => had_preedit,
            ImeEvent::Preedit(text) => !text.is_empty(),
            ImeEvent::Commit(_) | ImeEvent::Disabled => false,
        };
        match event {
            // These would delete the designer's own selection.
            ImeEvent::Preedit(text) | ImeEvent::Commit(text) if text.is_empty() && !had_preedit => Vec::new(),
            // egui drops a commit unless the cursor is where it was at the last `Enabled`, which X11 may never send.
            ImeEvent::Commit(_) => vec![ImeEvent::Enabled, event],
            // On Linux this is all that tells of a cancelled composition.
            ImeEvent::Disabled if had_preedit => vec![ImeEvent::Preedit(String::new()), event],
            _ => vec![event],
        }
    }
}

impl Plugin for InputMethod {
    fn debug_name(&self) -> &'static str {
        "input method"
    }

    fn input_hook(&mut self, input: &mut RawInput) {
        for event in std::mem::take(&mut input.events) {
            // A click moves the selection or the focus.
            self.has_preedit &= !matches!(event, Event::PointerButton { pressed: true, .. });
            match event {
                Event::Ime(event) => input.events.extend(self.translate(event).into_iter().map(Event::Ime)),
                other => input.events.push(other),
            }
        }
    }

    /// Puts the list of candidates below the caret. egui-winit gives the system the whole field instead.
    fn output_hook(&mut self, output: &mut FullOutput) {
        if let Some(ime) = &mut output.platform_output.ime {
            // X11 takes only the top left corner, and starts the list there.
            ime.rect = if on_x11() { ime.cursor_rect.with_min_y(ime.cursor_rect.bottom()) } else { ime.cursor_rect };
        }
    }
}
