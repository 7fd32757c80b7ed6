//! Values that JSON holds as a string.

/// Implements serde, as a JSON string, for a type that has `Display` and `FromStr`.
macro_rules! as_json_string {
    ($name:ident, $pattern:literal) => {
        crate::value::as_json_string!(@schema $name, $pattern);

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                to.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                String::deserialize(from)?.parse().map_err(serde::de::Error::custom)
            }
        }
    };
    // Thirty-two bytes, which storage keeps as they are.
    (bytes $name:ident, $pattern:literal) => {
        crate::value::as_json_string!(@schema $name, $pattern);

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                if to.is_human_readable() {
                    to.collect_str(self)
                } else {
                    to.serialize_bytes(&self.0.bytes())
                }
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                use serde::de::Error;

                if from.is_human_readable() {
                    return String::deserialize(from)?.parse().map_err(Error::custom);
                }
                let bytes = <&[u8]>::deserialize(from)?;
                let bytes = <[u8; 32]>::try_from(bytes).map_err(D::Error::custom)?;
                Ok(Self(crate::value::bits::Bits::new(bytes)))
            }
        }
    };
    (@schema $name:ident, $pattern:literal) => {
        #[cfg(test)]
        impl schemars::JsonSchema for $name {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!({ "type": "string", "pattern": $pattern })
            }
        }
    };
}
pub(crate) use as_json_string;
