//! Which definitions are in use, and the record of renamed ones.

use std::collections::BTreeSet;

use super::{DefKind, Definitions};
use crate::project::visit::{Field, NameKind, Visit};

impl Definitions {
    /// The definitions among `names`, and all that those refer to, transitively.
    pub fn reachable_from(&self, names: impl IntoIterator<Item = (NameKind, String)>) -> BTreeSet<(DefKind, String)> {
        let (mut stack, mut reached) = (Vec::from_iter(names), BTreeSet::new());
        while let Some((kind, name)) = stack.pop() {
            if let NameKind::Definition(category) = kind
                && let Some(entry) = category.get(self, &name)
                && reached.insert((category, name))
            {
                stack.extend(entry.names());
            }
        }
        reached
    }

    /// The definitions and variables that these texts of a script could mean.
    pub fn names_among<'a>(&self, texts: impl IntoIterator<Item = &'a str>) -> Vec<(NameKind, String)> {
        let mut names = Vec::new();
        for text in texts {
            for category in DefKind::ALL {
                let mut name = text.to_owned();
                self.apply_rename(category, &mut name);
                names.extend(category.get(self, &name).map(|_| (NameKind::Definition(category), name)));
            }
            names.extend(self.variables.contains_key(text).then(|| (NameKind::Variable, text.into())));
        }
        names
    }

    /// Without the definitions that neither the player's loadout nor anything in `names` leads to.
    #[must_use]
    pub fn used_by(&self, names: impl IntoIterator<Item = (NameKind, String)>) -> Self {
        let used = self.reachable_from(names.into_iter().chain(self.player.names()));
        let mut kept = self.clone();
        for category in DefKind::ALL {
            for name in category.names(self).into_iter().filter(|name| !used.contains(&(category, name.clone()))) {
                category.remove(&mut kept, &name);
                kept.renamed.entry(category).or_default().retain(|_, new| *new != name);
                kept.renamed.retain(|_, names| !names.is_empty());
            }
        }
        kept
    }

    /// Changes every mention of a definition here, and remembers its old name for the players' saved games.
    pub fn record_rename(&mut self, category: DefKind, from: &str, to: &str) {
        self.visit(&mut |field: Field| field.rename(NameKind::Definition(category), from, to));
        let names = self.renamed.entry(category).or_default();
        names.remove(to);
        names.insert(from.into(), to.into());
    }

    /// Brings a name from a saved game up to date.
    pub fn apply_rename(&self, category: DefKind, name: &mut String) {
        if let Some(new) = self.renamed.get(&category).and_then(|names| names.get(name))
            && category.get(self, name).is_none()
        {
            name.clone_from(new);
        }
    }
}
