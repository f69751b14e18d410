//! The docked panels.

mod asset_browser;
mod asset_viewer;
mod clip_form;
mod environment;
mod history;
mod import_form;
mod inspector;
mod kind_forms;
mod many;
mod outliner;
mod patrols;
pub(crate) mod playtest;
pub(crate) mod problems;
mod swatch;
mod terrain;
pub(crate) mod thumbnails;
mod volume_form;

use eframe::egui::{Margin, Ui, WidgetText};
use egui_dock::{DockArea, DockState, Style, TabStyle, TabViewer};

use crate::{
    desk::Desk,
    layout::Layout,
    logic::TriggerPanel,
    tab::{Tab, usual_layout},
    viewport::Viewport,
};
use asset_browser::AssetBrowser;
use asset_viewer::AssetViewer;
use outliner::Outliner;
use thumbnails::Thumbnails;

pub(crate) struct Panels {
    layout: DockState<Tab>,
    /// One has been brought forward, so whatever covers them all should make way.
    pub are_wanted: bool,
    pub viewport: Viewport,
    pub assets: AssetBrowser,
    viewer: AssetViewer,
    outliner: Outliner,
    triggers: TriggerPanel,
    swatches: Thumbnails,
}

impl Panels {
    pub(crate) fn new(kept: Option<&Layout>) -> Self {
        let (viewport, assets, viewer, outliner, triggers, swatches) = Default::default();
        let layout = kept.map_or_else(usual_layout, |kept| kept.restore(usual_layout()));
        Self { layout, are_wanted: false, viewport, assets, viewer, outliner, triggers, swatches }
    }

    /// None if it is the usual one.
    pub(crate) fn layout(&self) -> Option<Layout> {
        Some(Layout::of(&self.layout)).filter(|layout| *layout != Layout::of(&usual_layout()))
    }

    pub(crate) fn reset_layout(&mut self) {
        self.layout = usual_layout();
    }

    pub(crate) fn bring_forward(&mut self, tab: Tab) {
        self.are_wanted = true;
        if let Some(place) = self.layout.find_tab(&tab) {
            // It was found there just now.
            let _ = self.layout.set_active_tab(place);
        }
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let mut style = Style::from_egui(ui.style());
        style.tab_bar.height = 26.0;
        style.tab.tab_body.stroke.width = 0.0;
        style.tab.tab_body.inner_margin = Margin::same(8);
        let Self { layout, viewport, assets, viewer, outliner, triggers, swatches, .. } = self;
        DockArea::new(layout)
            .style(style)
            .show_close_buttons(false)
            .show_leaf_close_all_buttons(false)
            .show_leaf_collapse_buttons(false)
            .tab_context_menus(false)
            .show_inside(ui, &mut Contents { desk, viewport, assets, viewer, outliner, triggers, swatches });
    }
}

struct Contents<'a> {
    desk: &'a mut Desk,
    viewport: &'a mut Viewport,
    assets: &'a mut AssetBrowser,
    viewer: &'a mut AssetViewer,
    outliner: &'a mut Outliner,
    triggers: &'a mut TriggerPanel,
    swatches: &'a mut Thumbnails,
}

impl TabViewer for Contents<'_> {
    type Tab = Tab;

    fn title(&mut self, tab: &mut Tab) -> WidgetText {
        let (icon, name) = tab.icon_and_name();
        let name = name.trim_end_matches(" panel");
        format!("{icon} {name}").into()
    }

    fn ui(&mut self, ui: &mut Ui, tab: &mut Tab) {
        match tab {
            Tab::Viewport => self.viewport.show(ui, self.desk),
            Tab::AssetViewer => self.viewer.show(ui, self.desk),
            Tab::Playtest => playtest::show(ui, self.desk),
            Tab::Outliner => self.outliner.show(ui, self.desk),
            Tab::History => history::show(ui, self.desk),
            Tab::Inspector => inspector::show(ui, self.desk),
            Tab::Triggers => self.triggers.show(ui, self.desk),
            Tab::Terrain => terrain::show(ui, self.desk, self.swatches),
            Tab::Sky => environment::show(ui, self.desk, self.swatches),
            Tab::Assets => self.assets.show(ui, self.desk),
            Tab::Problems => problems::show(ui, self.desk),
            Tab::Patrols => patrols::show(ui, self.desk),
            Tab::Messages => self.desk.messages.show(ui),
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
