//! A list of five or six values, stored inline.

use std::ops::Deref;

/// One value for each side of a cell: six for a hexagon, five for a pentagon.
///
/// It dereferences to a slice and iterates by value.
#[derive(Clone, Copy)]
pub struct Around<T> {
    /// A pentagon's sixth item repeats its fifth.
    items: [T; 6],
    len: u8,
}

impl<T: Copy> Around<T> {
    #[inline]
    pub(crate) fn six(items: [T; 6]) -> Self {
        Self { items, len: 6 }
    }

    pub(crate) fn five([a, b, c, d, e]: [T; 5]) -> Self {
        Self { items: [a, b, c, d, e, e], len: 5 }
    }

    /// Builds a list of `len` items, 5 or 6, by calling `item` with each index.
    pub(crate) fn from_fn(len: usize, item: impl FnMut(usize) -> T) -> Self {
        if len == 5 {
            Self::five(std::array::from_fn(item))
        } else {
            Self::six(std::array::from_fn(item))
        }
    }

    pub(crate) fn map<U: Copy>(self, mut convert: impl FnMut(T) -> U) -> Around<U> {
        Around::from_fn(self.len(), |k| convert(self.items[k]))
    }

    /// Returns six items. A pentagon's sixth repeats its fifth.
    pub(crate) fn padded(self) -> [T; 6] {
        self.items
    }
}

impl<T> Deref for Around<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.items[..usize::from(self.len)]
    }
}

impl<T> IntoIterator for Around<T> {
    type Item = T;
    type IntoIter = AroundIter<T>;

    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        AroundIter(self.items.into_iter().take(usize::from(self.len)))
    }
}

impl<'a, T> IntoIterator for &'a Around<T> {
    type Item = &'a T;
    type IntoIter = std::slice::Iter<'a, T>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<T: PartialEq> PartialEq for Around<T> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

/// An iterator over the values of an [`Around`].
#[derive(Clone, Debug)]
pub struct AroundIter<T>(std::iter::Take<std::array::IntoIter<T, 6>>);

impl<T> Iterator for AroundIter<T> {
    type Item = T;

    #[inline]
    fn next(&mut self) -> Option<T> {
        self.0.next()
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl<T: std::fmt::Debug> std::fmt::Debug for Around<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.deref().fmt(f)
    }
}
