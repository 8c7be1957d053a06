//! JSON values as the generator writes them: numbers in several spellings, bounded lists, and lists with gaps.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{Error, IgnoredAny, MapAccess, SeqAccess, Visitor, value::MapAccessDeserializer};
use serde::{Deserialize, Deserializer};

use crate::value::words::grouped;

/// A number that may be written as text or as a truth value, or be missing.
#[derive(Clone, Copy, Default)]
pub(super) struct Number(pub Option<f64>);

impl Number {
    pub fn is_set(self) -> bool {
        self.0.is_some_and(|number| number != 0.0)
    }
}

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let text = <&serde_json::value::RawValue>::deserialize(from)?.get();
        match text.trim_matches('"') {
            "null" | "" => Ok(Self(None)),
            "true" => Ok(Self(Some(1.0))),
            "false" => Ok(Self(Some(0.0))),
            digits => match digits.replace(',', ".").parse::<f64>() {
                Ok(number) if number.is_finite() => Ok(Self(Some(number))),
                _ => Err(D::Error::custom(format!(
                    "{} is not a number",
                    crate::value::excerpt(text)
                ))),
            },
        }
    }
}

/// A list that is refused as soon as it has more than `MAX` items.
pub(super) struct List<T, const MAX: usize>(pub Vec<T>);

impl<T, const MAX: usize> Default for List<T, MAX> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'de, T: Deserialize<'de>, const MAX: usize> Visitor<'de> for List<T, MAX> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_unit<E>(self) -> Result<Self, E> {
        Ok(self)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Self, A::Error> {
        while self.0.len() < MAX {
            let Some(item) = items.next_element()? else {
                self.0.shrink_to_fit();
                return Ok(self);
            };
            self.0.push(item);
        }
        match items.next_element::<IgnoredAny>()? {
            Some(_) => Err(A::Error::custom(format!(
                "this list is longer than the limit of {}",
                grouped(MAX as i64)
            ))),
            None => Ok(self),
        }
    }
}

impl<'de, T: Deserialize<'de>, const MAX: usize> Deserialize<'de> for List<T, MAX> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(Self::default())
    }
}

/// An item of a list whose indices are ids. An unused index holds 0 or null.
pub(super) struct Slot<T>(pub Option<T>);

struct SlotVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for SlotVisitor<T> {
    type Value = Option<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_u64<E>(self, _: u64) -> Result<Option<T>, E> {
        Ok(None)
    }

    fn visit_unit<E>(self) -> Result<Option<T>, E> {
        Ok(None)
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Option<T>, A::Error> {
        T::deserialize(MapAccessDeserializer::new(fields)).map(Some)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Slot<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(SlotVisitor(PhantomData)).map(Self)
    }
}
