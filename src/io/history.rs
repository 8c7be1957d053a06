//! Undo and redo, for any document that is cheap to copy.

use std::collections::VecDeque;

pub(crate) trait Undoable: Clone {
    /// It may miss that two are the same, if that is slow to tell.
    fn is_same_as(&self, other: &Self) -> bool;

    /// How many steps are kept. A large document keeps fewer, to bound the memory.
    fn most_steps(&self) -> usize;
}

/// A document and its states before and after it. Each state has a number of its own.
pub(crate) struct History<T> {
    now: (u64, T),
    past: VecDeque<(u64, T)>,
    future: Vec<(u64, T)>,
    /// The last step is still being made, as during a drag.
    step_open: bool,
    saved: u64,
}

fn numbered<T>(state: T) -> (u64, T) {
    static NEXT: std::sync::atomic::AtomicU64 = std::sync::atomic::AtomicU64::new(0);
    (NEXT.fetch_add(1, std::sync::atomic::Ordering::Relaxed), state)
}

impl<T: Undoable> History<T> {
    pub fn new(state: T) -> Self {
        let now = numbered(state);
        Self { saved: now.0, now, past: VecDeque::new(), future: Vec::new(), step_open: false }
    }

    pub fn current(&self) -> &T {
        &self.now.1
    }

    /// Differs whenever the document does.
    pub fn revision(&self) -> u64 {
        self.now.0
    }

    /// The document as it was before the step that is being made.
    pub fn step_start(&self) -> &T {
        self.past.back().filter(|_| self.step_open).map_or(self.current(), |(_, state)| state)
    }

    /// Changes the document. All changes until [`end_step`](Self::end_step) are undone together.
    pub fn edit(&mut self, change: impl FnOnce(&mut T)) {
        let mut state = self.current().clone();
        change(&mut state);
        if state.is_same_as(self.current()) {
            return;
        }
        let kept = state.most_steps();
        let before = std::mem::replace(&mut self.now, numbered(state));
        if !std::mem::replace(&mut self.step_open, true) {
            self.past.push_back(before);
            self.future.clear();
            self.past.drain(..self.past.len().saturating_sub(kept));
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
        self.future
            .extend(self.past.pop_back().map(|state| std::mem::replace(&mut self.now, state)));
    }

    pub fn redo(&mut self) {
        self.end_step();
        self.past.extend(self.future.pop().map(|state| std::mem::replace(&mut self.now, state)));
    }

    pub fn mark_saved(&mut self, revision: u64) {
        self.saved = revision;
    }

    /// Recovered work is on no disk.
    pub fn set_unsaved(&mut self, unsaved: bool) {
        self.saved = if unsaved { u64::MAX } else { self.revision() };
    }

    pub fn is_unsaved(&self) -> bool {
        self.saved != self.revision()
    }
}
