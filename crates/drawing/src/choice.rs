//! Options that are one of a few words.

/// Defines an enum that is read from, and written as, one word for each variant.
macro_rules! choice {
    (
        $(#[$meta:meta])* $name:ident, $noun:literal {
            $($(#[$variant_meta:meta])* $variant:ident = $word:literal,)+
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        pub enum $name {
            $($(#[$variant_meta])* #[serde(rename = $word)] $variant,)+
        }

        impl $name {
            /// The word for each choice.
            pub const NAMES: &[&str] = &[$($word),+];
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                out.write_str(Self::NAMES[*self as usize])
            }
        }

        impl std::str::FromStr for $name {
            type Err = hanoigraph_puzzle::Error;

            fn from_str(text: &str) -> hanoigraph_puzzle::Result<Self> {
                match text.to_ascii_lowercase().as_str() {
                    $($word => Ok(Self::$variant),)+
                    _ => Err(hanoigraph_puzzle::Error::input(format!(
                        "{} is not {}; use one of {}",
                        hanoigraph_notation::quoted(text),
                        $noun,
                        Self::NAMES.join(", ")
                    ))),
                }
            }
        }
    };
}

pub(crate) use choice;
