//! The arrangement of the docked panels, in a form that can be kept between runs.

use egui_dock::{DockState, Node, NodeIndex, Split, Tree};
use serde::{Deserialize, Serialize};

use crate::base::actions::tab::Tab;

/// The dock's tree doubles in size with each level.
const MAX_DEPTH: usize = 12;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Layout {
    /// By their ids.
    Tabs(Vec<String>),
    /// With the fraction that the first takes.
    Across(f32, Box<Layout>, Box<Layout>),
    Down(f32, Box<Layout>, Box<Layout>),
}

fn id(tab: &Tab) -> &'static str {
    tab.id_and_title().0
}

impl Layout {
    pub(crate) fn of(dock: &DockState<Tab>) -> Self {
        Self::at(dock.main_surface(), NodeIndex::root())
    }

    fn at(tree: &Tree<Tab>, node: NodeIndex) -> Self {
        let half = |half| Box::new(Self::at(tree, half));
        match tree.iter().nth(node.0) {
            Some(Node::Horizontal(split)) => Self::Across(split.fraction, half(node.left()), half(node.right())),
            Some(Node::Vertical(split)) => Self::Down(split.fraction, half(node.left()), half(node.right())),
            Some(Node::Leaf(leaf)) => Self::Tabs(leaf.tabs.iter().map(|tab| id(tab).into()).collect()),
            Some(Node::Empty) | None => Self::Tabs(Vec::new()),
        }
    }

    /// Arranges the tabs of `default`, each exactly once. One that this layout doesn't know joins its default neighbours.
    pub(crate) fn restore(&self, default: DockState<Tab>) -> DockState<Tab> {
        let mut spare: Vec<Tab> = default.iter_all_tabs().map(|(_, tab)| *tab).collect();
        let mut dock = DockState::new(Vec::new());
        self.build(dock.main_surface_mut(), NodeIndex::root(), &mut spare);
        for tab in spare {
            let mut leaves = default.main_surface().iter().filter_map(Node::get_leaf);
            let neighbours = leaves.find(|leaf| leaf.tabs.contains(&tab)).map_or(&[][..], |leaf| &leaf.tabs);
            let mut leaves = dock.main_surface_mut().iter_mut().filter_map(Node::get_leaf_mut);
            match leaves.find(|leaf| leaf.tabs.iter().any(|other| neighbours.contains(other))) {
                Some(leaf) => leaf.tabs.push(tab),
                None => return default,
            }
        }
        dock
    }

    fn holds_any(&self, tabs: &[Tab]) -> bool {
        match self {
            Self::Tabs(ids) => tabs.iter().any(|tab| ids.iter().any(|it| it == id(tab))),
            Self::Across(_, first, second) | Self::Down(_, first, second) => {
                first.holds_any(tabs) || second.holds_any(tabs)
            }
        }
    }

    fn build(&self, tree: &mut Tree<Tab>, node: NodeIndex, spare: &mut Vec<Tab>) {
        let (split, fraction, first, second) = match self {
            Self::Tabs(ids) => {
                let take = |wanted: &String| Some(spare.remove(spare.iter().position(|tab| id(tab) == wanted)?));
                return tree[node] = Node::leaf_with(ids.iter().filter_map(take).collect());
            }
            Self::Across(fraction, first, second) => (Split::Right, fraction, first, second),
            Self::Down(fraction, first, second) => (Split::Below, fraction, first, second),
        };
        let (has_first, rest): (bool, Vec<Tab>) =
            (first.holds_any(spare), spare.iter().copied().filter(|&tab| !first.holds_any(&[tab])).collect());
        if !has_first {
            second.build(tree, node, spare);
        } else if !second.holds_any(&rest) || node.level() >= MAX_DEPTH {
            first.build(tree, node, spare);
        } else {
            // The dock wants a tab in each new half, until that half is built.
            tree[node] = Node::leaf(rest[0]);
            let [left, right] = tree.split(node, split, fraction.clamp(0.05, 0.95), Node::leaf(rest[0]));
            first.build(tree, left, spare);
            second.build(tree, right, spare);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Tab::*, *};

    fn default_dock() -> DockState<Tab> {
        let mut dock = DockState::new(vec![Viewport, Playtest]);
        let [left, _] = dock.main_surface_mut().split_right(NodeIndex::root(), 0.8, vec![Inspector, Sky]);
        dock.main_surface_mut().split_above(left, 0.3, vec![Assets]);
        dock
    }

    fn restored(text: &str) -> String {
        let layout: Layout = ridgeline_formats::text::read("", text.as_bytes()).unwrap();
        format!("{:?}", Layout::of(&layout.restore(default_dock()))).replace(['"', ' '], "")
    }

    #[test]
    fn a_layout_comes_back_as_it_was() {
        let layout = Layout::of(&default_dock());
        let other = DockState::new(vec![Assets, Sky, Inspector, Playtest, Viewport]);
        assert_eq!(Layout::of(&layout.restore(other)), layout);
    }

    #[test]
    fn a_layout_from_another_release_or_a_careless_hand_still_shows_every_panel_once() {
        let odd = r#"Down(7, Across(0.5, Tabs(["Unknown"]), Tabs(["Inspector", "Assets"])), Across(0.5, Tabs(["Playtest", "Inspector"]), Tabs(["Playtest"])))"#;
        assert_eq!(restored(odd), "Down(0.95,Tabs([Inspector,Assets,Sky]),Tabs([Playtest,Viewport]))");
        let default = "Across(0.8,Down(0.3,Tabs([Assets]),Tabs([Viewport,Playtest])),Tabs([Inspector,Sky]))";
        assert_eq!(restored("Tabs([])"), default);
    }
}
