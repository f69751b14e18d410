//! The arrangement of the docked panels, in a form that can be kept between runs.

use std::fmt::Debug;

use egui_dock::{DockState, Node, NodeIndex, Split, Tree};
use serde::{Deserialize, Serialize};

/// The dock's tree doubles in size with each level.
const DEEPEST: usize = 12;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Layout {
    Tabs(Vec<String>),
    /// With the share that the first takes.
    Across(f32, Box<Layout>, Box<Layout>),
    Down(f32, Box<Layout>, Box<Layout>),
}

fn name(tab: &impl Debug) -> String {
    format!("{tab:?}")
}

impl Layout {
    pub(crate) fn of<Tab: Debug>(dock: &DockState<Tab>) -> Self {
        Self::at(dock.main_surface(), NodeIndex::root())
    }

    fn at<Tab: Debug>(tree: &Tree<Tab>, node: NodeIndex) -> Self {
        let half = |half| Box::new(Self::at(tree, half));
        match tree.iter().nth(node.0) {
            Some(Node::Horizontal(split)) => Self::Across(split.fraction, half(node.left()), half(node.right())),
            Some(Node::Vertical(split)) => Self::Down(split.fraction, half(node.left()), half(node.right())),
            Some(Node::Leaf(leaf)) => Self::Tabs(leaf.tabs.iter().map(name).collect()),
            Some(Node::Empty) | None => Self::Tabs(Vec::new()),
        }
    }

    /// Arranges the tabs of `usual`, each exactly once. One that this layout doesn't know joins its usual neighbours.
    pub(crate) fn restore<Tab: Debug + Copy + PartialEq>(&self, usual: DockState<Tab>) -> DockState<Tab> {
        let mut spare: Vec<Tab> = usual.iter_all_tabs().map(|(_, tab)| *tab).collect();
        let mut dock = DockState::new(Vec::new());
        self.build(dock.main_surface_mut(), NodeIndex::root(), &mut spare);
        for tab in spare {
            let mut leaves = usual.main_surface().iter().filter_map(Node::get_leaf);
            let neighbours = leaves.find(|leaf| leaf.tabs.contains(&tab)).map_or(&[][..], |leaf| &leaf.tabs);
            let mut leaves = dock.main_surface_mut().iter_mut().filter_map(Node::get_leaf_mut);
            match leaves.find(|leaf| leaf.tabs.iter().any(|other| neighbours.contains(other))) {
                Some(leaf) => leaf.tabs.push(tab),
                None => return usual,
            }
        }
        dock
    }

    fn holds_any<Tab: Debug>(&self, tabs: &[Tab]) -> bool {
        match self {
            Self::Tabs(names) => tabs.iter().any(|tab| names.contains(&name(tab))),
            Self::Across(_, first, second) | Self::Down(_, first, second) => {
                first.holds_any(tabs) || second.holds_any(tabs)
            }
        }
    }

    fn build<Tab: Debug + Copy>(&self, tree: &mut Tree<Tab>, node: NodeIndex, spare: &mut Vec<Tab>) {
        let (split, share, first, second) = match self {
            Self::Tabs(names) => {
                let take = |wanted: &String| Some(spare.remove(spare.iter().position(|tab| name(tab) == *wanted)?));
                return tree[node] = Node::leaf_with(names.iter().filter_map(take).collect());
            }
            Self::Across(share, first, second) => (Split::Right, share, first, second),
            Self::Down(share, first, second) => (Split::Below, share, first, second),
        };
        let (has_first, rest): (bool, Vec<Tab>) =
            (first.holds_any(spare), spare.iter().copied().filter(|&tab| !first.holds_any(&[tab])).collect());
        if !has_first {
            second.build(tree, node, spare);
        } else if !second.holds_any(&rest) || node.level() >= DEEPEST {
            first.build(tree, node, spare);
        } else {
            // The dock wants a tab in each new half, until that half is built.
            tree[node] = Node::leaf(rest[0]);
            let [left, right] = tree.split(node, split, share.clamp(0.05, 0.95), Node::leaf(rest[0]));
            first.build(tree, left, spare);
            second.build(tree, right, spare);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn usual() -> DockState<u8> {
        let mut dock = DockState::new(vec![1, 2]);
        let [left, _] = dock.main_surface_mut().split_right(NodeIndex::root(), 0.8, vec![3, 4]);
        dock.main_surface_mut().split_above(left, 0.3, vec![5]);
        dock
    }

    fn restored(text: &str) -> String {
        let layout: Layout = ridgeline_formats::text::read("", text.as_bytes()).unwrap();
        format!("{:?}", Layout::of(&layout.restore(usual()))).replace(['"', ' '], "")
    }

    #[test]
    fn a_layout_comes_back_as_it_was() {
        let layout = Layout::of(&usual());
        assert_eq!(Layout::of(&layout.restore(DockState::new(vec![5, 4, 3, 2, 1]))), layout);
    }

    #[test]
    fn a_layout_from_another_release_or_a_careless_hand_still_shows_every_panel_once() {
        let odd = r#"Down(7, Across(0.5, Tabs(["9"]), Tabs(["3", "5"])), Across(0.5, Tabs(["2", "3"]), Tabs(["2"])))"#;
        assert_eq!(restored(odd), "Down(0.95,Tabs([3,5,4]),Tabs([2,1]))");
        assert_eq!(restored("Tabs([])"), "Across(0.8,Down(0.3,Tabs([5]),Tabs([1,2])),Tabs([3,4]))");
    }
}
