//! The steps that can be undone and redone.

use super::{data::DocumentData, edit::Edit};

/// The oldest steps are forgotten beyond this, but never the latest.
pub const HISTORY_BYTES: usize = 256 << 20;

pub(super) struct Step {
    pub name: String,
    pub edits: Vec<Edit>,
}

impl Step {
    pub(super) fn undo(&mut self, content: &mut DocumentData) {
        self.edits.iter_mut().rev().for_each(|edit| edit.swap(content));
    }
}

pub(super) struct History {
    /// With the bytes that each holds.
    steps: Vec<(Step, usize)>,
    /// How many of them are done.
    pub done: usize,
    /// The value of `done` at which the document equals its files, if that can still be reached.
    pub saved_at: Option<usize>,
    /// The same, for the save that is running.
    pub saving_at: Option<usize>,
    budget: usize,
}

impl History {
    pub(super) fn new(budget: usize) -> Self {
        Self { steps: Vec::new(), done: 0, saved_at: Some(0), saving_at: None, budget }
    }

    pub(super) fn names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.steps.iter().map(|(step, _)| step.name.as_str())
    }

    pub(super) fn into_steps(self) -> Vec<Step> {
        self.steps.into_iter().map(|(step, _)| step).collect()
    }

    pub(super) fn bytes(&self) -> usize {
        self.steps.iter().map(|(_, bytes)| bytes).sum()
    }

    pub(super) fn push(&mut self, step: Step) {
        self.steps.truncate(self.done);
        let bytes = step.edits.iter().map(Edit::bytes).sum();
        self.steps.push((step, bytes));
        let mut held = 0;
        let within_budget = self.steps.iter().rev().take_while(|(_, bytes)| {
            held += bytes;
            held <= self.budget
        });
        let forgotten = self.steps.len() - within_budget.count().max(1);
        self.steps.drain(..forgotten);
        for mark in [&mut self.saved_at, &mut self.saving_at] {
            *mark = mark.filter(|&at| at <= self.done).and_then(|at| at.checked_sub(forgotten));
        }
        self.done = self.steps.len();
    }

    pub(super) fn go_to(&mut self, done: usize, content: &mut DocumentData) {
        let done = done.min(self.steps.len());
        while self.done > done {
            self.done -= 1;
            self.steps[self.done].0.undo(content);
        }
        while self.done < done {
            self.steps[self.done].0.edits.iter_mut().for_each(|edit| edit.swap(content));
            self.done += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_oldest_steps_go_when_the_budget_is_spent_and_the_saved_mark_with_them() {
        let step = |name: &str| Step { name: name.into(), edits: vec![Edit::Game(Box::default())] };
        let mut history = History::new(2 * step("").edits[0].bytes());
        history.push(step("first"));
        history.push(step("second"));
        assert_eq!(history.saved_at, Some(0));
        history.push(step("third"));
        assert_eq!(history.names().collect::<Vec<_>>(), ["second", "third"]);
        assert_eq!((history.done, history.saved_at), (2, None));
    }
}
