//! Undo and redo, for any document that is cheap to copy.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering};

pub(crate) trait Undoable: Clone {
    /// It may return false for equal documents, if comparing them would be slow.
    fn is_same_as(&self, other: &Self) -> bool;

    /// How many steps are kept. A large document keeps fewer, to bound the memory.
    fn most_steps(&self) -> usize;

    /// Takes over what undo and redo must not change from the state that they leave.
    fn carry_over(&mut self, _left: &Self) {}
}

/// A document and its states before and after it. Each state has a unique revision number.
pub(crate) struct History<T> {
    current: Snapshot<T>,
    past: VecDeque<Snapshot<T>>,
    future: Vec<Snapshot<T>>,
    /// The last step is still being made, as during a drag.
    step_open: bool,
    /// `None` if no state is on disk.
    saved_revision: Option<u64>,
}

struct Snapshot<T> {
    revision: u64,
    state: T,
}

impl<T> Snapshot<T> {
    fn new(state: T) -> Self {
        static NEXT_REVISION: AtomicU64 = AtomicU64::new(0);
        Self { revision: NEXT_REVISION.fetch_add(1, Ordering::Relaxed), state }
    }
}

impl<T: Undoable> History<T> {
    pub fn new(state: T) -> Self {
        let current = Snapshot::new(state);
        Self {
            saved_revision: Some(current.revision),
            current,
            past: VecDeque::new(),
            future: Vec::new(),
            step_open: false,
        }
    }

    pub fn current(&self) -> &T {
        &self.current.state
    }

    /// Differs whenever the document does.
    pub fn revision(&self) -> u64 {
        self.current.revision
    }

    /// The document as it was before the step that is being made.
    pub fn step_start(&self) -> &T {
        match self.past.back() {
            Some(before) if self.step_open => &before.state,
            _ => self.current(),
        }
    }

    /// Changes the document. All changes until [`end_step`](Self::end_step) are undone together.
    pub fn edit(&mut self, change: impl FnOnce(&mut T)) {
        let mut state = self.current().clone();
        change(&mut state);
        if state.is_same_as(self.current()) {
            return;
        }
        let max_steps = state.most_steps();
        let before = std::mem::replace(&mut self.current, Snapshot::new(state));
        if !std::mem::replace(&mut self.step_open, true) {
            self.past.push_back(before);
            self.future.clear();
            self.past.drain(..self.past.len().saturating_sub(max_steps));
        }
    }

    pub fn end_step(&mut self) {
        self.step_open = false;
    }

    /// Makes a change that is a step of its own.
    pub fn step(&mut self, change: impl FnOnce(&mut T)) {
        self.end_step();
        self.edit(change);
        self.end_step();
    }

    pub fn undo(&mut self) {
        self.end_step();
        if let Some(mut previous) = self.past.pop_back() {
            previous.state.carry_over(self.current());
            self.future.push(std::mem::replace(&mut self.current, previous));
        }
    }

    pub fn redo(&mut self) {
        self.end_step();
        if let Some(mut next) = self.future.pop() {
            next.state.carry_over(self.current());
            self.past.push_back(std::mem::replace(&mut self.current, next));
        }
    }

    pub fn mark_saved(&mut self, revision: u64) {
        self.saved_revision = Some(revision);
    }

    /// Recovered work starts out unsaved.
    pub fn set_unsaved(&mut self, unsaved: bool) {
        self.saved_revision = (!unsaved).then_some(self.revision());
    }

    pub fn is_unsaved(&self) -> bool {
        self.saved_revision != Some(self.revision())
    }
}
