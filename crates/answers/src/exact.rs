//! Integers of any size as bare numbers in JSON, for `#[serde(serialize_with)]`.

use num_bigint::BigUint;
use num_traits::ToPrimitive;
use serde::ser::{Error, Serialize, Serializer};
use serde_json::value::RawValue;

/// Serialises as a number. Beyond 64 bits that needs a writer of JSON text, such as
/// `serde_json::to_string`: a `serde_json::Value` would round it.
#[derive(Clone, Copy, Debug)]
pub struct Exact<'a>(pub &'a BigUint);

impl Serialize for Exact<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.to_u64() {
            Some(small) => small.serialize(serializer),
            None => RawValue::from_string(self.0.to_string())
                .map_err(S::Error::custom)?
                .serialize(serializer),
        }
    }
}

/// Serialises an integer.
pub fn integer<S: Serializer>(value: &BigUint, serializer: S) -> Result<S::Ok, S::Error> {
    Exact(value).serialize(serializer)
}

/// Serialises an integer, or null.
pub fn optional<S: Serializer>(value: &Option<BigUint>, serializer: S) -> Result<S::Ok, S::Error> {
    value.as_ref().map(Exact).serialize(serializer)
}

/// Serialises an integer that may not have been asked for, and may be infinite.
pub(crate) fn asked<S: Serializer>(
    value: &Option<Option<BigUint>>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    value.as_ref().and_then(Option::as_ref).map(Exact).serialize(serializer)
}
