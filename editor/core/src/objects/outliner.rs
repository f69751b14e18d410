//! The outliner's data: the level's objects as a tree of groups, in which many objects of one kind fold into one row.

use std::{
    collections::{BTreeMap, BTreeSet},
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    ops::Range,
};

use ridgeline_formats::project::{Id, object::Object};

use crate::document::{Document, KindKey};

/// This many nameless objects of one kind, side by side, fold into a row.
const FOLD_FROM: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum TreeHeading {
    Group(String),
    /// The objects of a kind within a group, or within none: a hash of the group and the kind, and a label.
    SameKind(u64, String),
}

#[derive(Clone, Debug)]
pub struct TreeRow {
    pub depth: usize,
    /// None for a single object.
    pub heading: Option<TreeHeading>,
    span: Range<usize>,
}

/// Rebuilt only when objects are added, removed or renamed, and not when they move.
#[derive(Default)]
pub struct ObjectTree {
    /// Every object that was found, in the tree's order.
    ids: Vec<Id>,
    /// All headings and objects, as if all were unfolded.
    tree: Vec<TreeRow>,
    /// Indices into `tree`.
    shown: Vec<usize>,
    unfolded: BTreeSet<TreeHeading>,
    search: String,
    list_hash: Option<u64>,
}

#[derive(Default)]
struct Node<'a> {
    groups: BTreeMap<&'a str, Node<'a>>,
    /// Those with names of their own come first.
    kinds: BTreeMap<(KindKey<'a>, bool), (&'a Object, Vec<Id>)>,
}

impl ObjectTree {
    /// `name_of` gives what an object is called when it has no name of its own.
    ///
    /// Lists the objects whose name, kind or groups hold every word of `search`. Returns true if it was rebuilt.
    pub fn update(&mut self, document: &Document, search: &str, name_of: impl Fn(&Object) -> String) -> bool {
        let (search, list_hash) =
            (search.replace('_', " ").trim().to_lowercase(), Some(document.object_index().list_hash()));
        if (&search, list_hash) == (&self.search, self.list_hash) {
            return false;
        }
        let (mut root, mut names) = (Node::default(), BTreeMap::new());
        for (&id, object) in &document.level().objects {
            let kind_key = KindKey::of_object(object);
            if search.is_empty() || {
                let kind = names.entry(kind_key).or_insert_with(|| name_of(object).to_lowercase());
                matches(&search, kind, object)
            } {
                // A file may nest groups without end; the list need not.
                let node = object.groups().take(32).fold(&mut root, |node, name| node.groups.entry(name).or_default());
                node.kinds.entry((kind_key, object.name.is_empty())).or_insert((object, Vec::new())).1.push(id);
            }
        }
        (self.search, self.list_hash, self.ids, self.tree) = (search, list_hash, Vec::new(), Vec::new());
        self.add(&root, "", 0, &name_of);
        self.update_shown();
        true
    }

    fn add(&mut self, node: &Node, group: &str, depth: usize, name_of: &dyn Fn(&Object) -> String) {
        for (name, inner) in &node.groups {
            let heading = TreeHeading::Group((*name).into());
            self.add_heading(heading, depth, |tree| tree.add(inner, name, depth + 1, name_of));
        }
        for ((kind_key, is_nameless), (first, ids)) in &node.kinds {
            if *is_nameless && ids.len() >= FOLD_FROM {
                let key = BuildHasherDefault::<DefaultHasher>::new().hash_one((group, kind_key));
                self.add_heading(TreeHeading::SameKind(key, name_of(first)), depth, |it| {
                    it.add_objects(ids, depth + 1)
                });
            } else {
                self.add_objects(ids, depth);
            }
        }
    }

    fn add_heading(&mut self, heading: TreeHeading, depth: usize, fill: impl FnOnce(&mut Self)) {
        let (row, first) = (self.tree.len(), self.ids.len());
        self.tree.push(TreeRow { depth, heading: Some(heading), span: first..first });
        fill(self);
        self.tree[row].span.end = self.ids.len();
    }

    fn add_objects(&mut self, ids: &[Id], depth: usize) {
        let spans = (self.ids.len()..).take(ids.len()).map(|index| index..index + 1);
        self.tree.extend(spans.map(|span| TreeRow { depth, heading: None, span }));
        self.ids.extend(ids);
    }

    fn update_shown(&mut self) {
        let (mut shown, mut folded_at) = (Vec::new(), usize::MAX);
        for (index, row) in self.tree.iter().enumerate() {
            if row.depth <= folded_at {
                shown.push(index);
                let is_folded = row.heading.as_ref().is_some_and(|heading| !self.is_unfolded(heading));
                folded_at = if is_folded { row.depth } else { usize::MAX };
            }
        }
        self.shown = shown;
    }

    /// A search opens the groups that hold what it found.
    pub fn is_unfolded(&self, heading: &TreeHeading) -> bool {
        self.unfolded.contains(heading) != (!self.search.is_empty() && matches!(heading, TreeHeading::Group(_)))
    }

    pub fn toggle(&mut self, heading: &TreeHeading) {
        if !self.unfolded.remove(heading) {
            self.unfolded.insert(heading.clone());
        }
        self.update_shown();
    }

    /// Unfolds the tree until `ids` show as one row, or else until the first of them shows, and returns that row.
    pub fn reveal(&mut self, ids: &BTreeSet<Id>) -> Option<usize> {
        let first = self.ids.iter().position(|id| ids.contains(id))?;
        let around = (0..self.tree.len()).filter(|&index| self.tree[index].span.contains(&first)).collect::<Vec<_>>();
        for index in around {
            let row = &self.tree[index];
            if row.span.len() <= ids.len() && self.objects(row).iter().all(|id| ids.contains(id)) {
                return self.shown.binary_search(&index).ok();
            }
            if let Some(heading) = row.heading.clone().filter(|heading| !self.is_unfolded(heading)) {
                self.toggle(&heading);
            }
        }
        None
    }

    pub fn row_count(&self) -> usize {
        self.shown.len()
    }

    pub fn row(&self, index: usize) -> Option<&TreeRow> {
        self.tree.get(*self.shown.get(index)?)
    }

    /// The objects under a row.
    pub fn objects(&self, row: &TreeRow) -> &[Id] {
        &self.ids[row.span.clone()]
    }
}

fn matches(search: &str, kind: &str, object: &Object) -> bool {
    let holds = |text: &str, word: &str| !text.is_empty() && text.to_lowercase().contains(word);
    search.split_whitespace().all(|word| kind.contains(word) || holds(&object.name, word) || holds(&object.group, word))
}
