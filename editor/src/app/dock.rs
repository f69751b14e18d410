//! The docked panels: where each starts out, and what each is given to work on.

use eframe::egui::WidgetText;
use egui_dock::{DockArea, DockState, NodeIndex, Style, TabStyle, TabViewer};

use super::{layout::Layout, workspace::Workspace};
use crate::{
    base::prelude::*, brushes, checks, objects, playtest, project, rooms, scripts, terrain, triggers, viewport::Layers,
    waypoints,
};

pub(crate) fn default_layout() -> DockState<Tab> {
    let mut layout = DockState::new(vec![Tab::Viewport, Tab::AssetViewer, Tab::Script, Tab::Playtest]);
    let tree = layout.main_surface_mut();
    let [rest, _] =
        tree.split_right(NodeIndex::root(), 0.76, vec![Tab::Inspector, Tab::Terrain, Tab::Sky, Tab::Triggers]);
    let [rest, _] = tree.split_below(rest, 0.76, vec![Tab::Assets, Tab::Problems, Tab::Patrols, Tab::Messages]);
    tree.split_left(rest, 0.17, vec![Tab::Outliner, Tab::History]);
    layout
}

impl Workspace {
    /// None if it is the default.
    pub(super) fn layout(&self) -> Option<Layout> {
        Some(Layout::of(&self.dock)).filter(|layout| *layout != Layout::of(&default_layout()))
    }

    pub(super) fn show_panel(&mut self, tab: Tab) {
        self.game.is_open = false;
        if let Some(path) = self.dock.find_tab(&tab) {
            // It was found there just now.
            let _ = self.dock.set_active_tab(path);
        }
    }

    pub(super) fn show_dock(&mut self, ui: &mut Ui) {
        let mut style = Style::from_egui(ui.style());
        style.tab_bar.height = 26.0;
        style.tab.tab_body.stroke.width = 0.0;
        style.tab.tab_body.inner_margin = Margin::same(8);
        // Taken out, so that the tabs can borrow the rest.
        let mut dock = std::mem::replace(&mut self.dock, DockState::new(Vec::new()));
        DockArea::new(&mut dock)
            .style(style)
            .show_close_buttons(false)
            .show_leaf_close_all_buttons(false)
            .show_leaf_collapse_buttons(false)
            .tab_context_menus(false)
            .show_inside(ui, self);
        self.dock = dock;
    }
}

impl TabViewer for Workspace {
    type Tab = Tab;

    fn title(&mut self, tab: &mut Tab) -> WidgetText {
        format!("{} {}", Command::of(Action::ShowPanel(*tab)).icon, tab.id_and_title().1).into()
    }

    fn ui(&mut self, ui: &mut Ui, tab: &mut Tab) {
        let Self { editor, tools, assets, thumbnails, checks, playtest, terrain, triggers, .. } = self;
        match tab {
            Tab::Viewport => {
                let play_quality = self.play.history.options.quality;
                self.viewport.show(ui, editor, tools, Layers { terrain, triggers, checks, playtest, play_quality });
            }
            Tab::AssetViewer => assets.viewer.show(ui, editor, &self.preview_scene),
            Tab::Playtest => playtest::panel::show(ui, editor, playtest),
            Tab::Script => self.scripts.show(ui, editor, false),
            Tab::Outliner => self.outliner.show(ui, &mut editor.session, &mut editor.actions),
            Tab::History => project::history_panel::show(ui, &mut editor.session.document),
            Tab::Inspector if editor.tool == brushes::TEXTURE => {
                brushes::texture_panel::show(ui, editor, &mut tools.texture, thumbnails)
            }
            Tab::Inspector => {
                objects::inspector::show(ui, editor, |ui, editor| {
                    rooms::inspector_rows::show(ui, editor);
                    triggers::inspector_rows::show(ui, editor, triggers)
                });
                scripts::attached_form::of_selection(ui, editor);
            }
            Tab::Triggers => triggers::panel::show(ui, editor, triggers),
            Tab::Terrain => terrain::panel::show(ui, editor, &mut tools.sculpt.brush, terrain, thumbnails),
            Tab::Sky => terrain::sky_panel::show(ui, editor, thumbnails),
            Tab::Assets => assets.browser.show(ui, editor, thumbnails, &tools.for_objects()),
            Tab::Problems => checks::problems_panel::show(ui, editor, checks),
            Tab::Patrols => {
                waypoints::patrols_panel::show(ui, &mut editor.session, &mut editor.actions, &mut tools.waypoints)
            }
            Tab::Messages => editor.messages.show(ui),
        }
    }

    /// A floating window would hide the level, and could not be kept with the layout.
    fn allowed_in_windows(&self, _: &mut Tab) -> bool {
        false
    }

    fn is_closeable(&self, _: &Tab) -> bool {
        false
    }

    fn scroll_bars(&self, tab: &Tab) -> [bool; 2] {
        [false, matches!(tab, Tab::Inspector | Tab::Terrain | Tab::Sky | Tab::Patrols | Tab::Messages)]
    }

    fn tab_style_override(&self, tab: &Tab, style: &TabStyle) -> Option<TabStyle> {
        let mut style = style.clone();
        style.tab_body.inner_margin = Margin::ZERO;
        matches!(tab, Tab::Viewport | Tab::AssetViewer).then_some(style)
    }
}
