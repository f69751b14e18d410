//! The rolling credits: the designer's own, then the authors and licences of the assets, and the libraries.

use egui::{Align2, pos2};
use ridgeline_formats::{export::notices, player::options::Control, project::Project};

use crate::{
    input::{Controls, MenuInput},
    ui::{Canvas, TextStyle},
};

/// Canvas units per second.
const SPEED: f32 = 55.0;
const LIBRARIES: &str = include_str!(concat!(env!("OUT_DIR"), "/libraries"));
const MAX_FILES_NAMED: usize = 12;

/// Paints them as they stand after `seconds`, and returns whether all have rolled past.
pub(super) fn paint(canvas: &Canvas, project: &Project, seconds: f32, on_pad: bool) -> bool {
    let (theme, area) = (canvas.theme, canvas.area);
    canvas.fill(area, theme.shade(0.72));
    let mut y = area.height() * 0.55 - seconds * SPEED;
    let mut line = |text: &str, style: TextStyle, gap_above: f32| {
        let style = style.wrapped(area.width() * 0.7);
        let height = canvas.measure(text, style).y;
        y += gap_above;
        let from_edge = (y + height).min(area.height() - y);
        if from_edge > 0.0 {
            canvas.faded(from_edge / 120.0).text(pos2(area.center().x, y), Align2::CENTER_TOP, text, style);
        }
        y += height;
    };
    let (role, name) = (TextStyle::heading(15.0, theme.accent), TextStyle::body(25.0, theme.text));
    let small = TextStyle::body(15.0, theme.text.gamma_multiply(0.75));
    line(canvas.translate(&project.game.title), TextStyle::heading(56.0, theme.text), 0.0);
    for credit in &project.game.credits {
        line(canvas.translate(&credit.role), role, 48.0);
        credit.names.iter().for_each(|person| line(canvas.translate(person), name, 4.0));
    }
    for (index, ((author, licence), files)) in notices::assets_by_author(&project.imports).into_iter().enumerate() {
        if index == 0 {
            line(&canvas.word("credits-assets"), role, 48.0);
        }
        let files: Vec<_> = files.iter().map(|path| path.file_name()).collect();
        let count = || theme.language.word_with("credits-files", &[("count", files.len().into())]);
        let named = if files.len() > MAX_FILES_NAMED { count() } else { files.join(", ") };
        line(author, name, if index == 0 { 4.0 } else { 20.0 });
        line(&named, small, 0.0);
        line(licence, small, 0.0);
    }
    line(&canvas.word("credits-engine"), role, 48.0);
    line("Ridgeline", name, 4.0);
    line(&canvas.word("credits-libraries"), role, 48.0);
    line(LIBRARIES, small, 4.0);
    line(&theme.language.word_with("credits-notices", &[("file", notices::FILE_NAME.into())]), small, 10.0);
    line(&canvas.word("credits-thanks"), TextStyle::heading(22.0, theme.text), 110.0);
    let control = if on_pad { "B".into() } else { canvas.word("key-escape") };
    canvas.faded(0.7).hint(pos2(34.0, area.bottom() - 32.0), &control, &canvas.word("hint-skip"), 14.0);
    y < 0.0
}

pub(super) fn skip_pressed(controls: &mut Controls) -> bool {
    controls.menu_input.drain(..).any(|input| matches!(input, MenuInput::Accept | MenuInput::Back))
        || controls.presses.contains(&Control::Mouse(1))
}
