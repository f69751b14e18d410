//! A reason in words, with the objects that it names.

use glam::Vec3;
use ridgeline_formats::project::Id;

#[derive(Clone, Debug, Default)]
pub(crate) struct Cause {
    pub text: String,
    /// The objects and triggers that it runs through, the first cause last.
    pub items: Vec<Id>,
    pub place: Option<Vec3>,
}

impl Cause {
    pub(super) fn new(text: impl Into<String>, items: impl IntoIterator<Item = Id>) -> Self {
        Self { text: text.into(), items: items.into_iter().collect(), place: None }
    }

    /// Goes on with a deeper cause, if there is one.
    pub(super) fn since(self, joint: &str, deeper: Option<Self>) -> Self {
        let Some(deeper) = deeper else { return self };
        let (text, items) = (format!("{}{joint}{}", self.text, deeper.text), [self.items, deeper.items].concat());
        Self { text, items, place: deeper.place.or(self.place) }
    }

    pub(super) fn through(mut self, item: Id) -> Self {
        self.items.insert(0, item);
        self
    }
}
