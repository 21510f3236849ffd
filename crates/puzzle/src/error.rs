//! The one error type of the library.

/// Why a question has no answer. An unreachable goal is an answer, not an error.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The input is wrong. The message names the cause and the fix.
    #[error("{0}")]
    Input(String),
    /// The job is past a stated limit.
    #[error("{0}")]
    Limit(String),
    /// The job does not fit the memory budget.
    #[error(
        "this needs at least {} of memory and the budget is {}; {}",
        size(*needed, f64::ceil),
        size(*budget, f64::floor),
        if *needed < 1 << 50 { "raise it with --memory" } else { "no machine has that, so use fewer disks" }
    )]
    Memory {
        /// A lower bound on the bytes that the job needs.
        needed: u64,
        /// The bytes that it was allowed.
        budget: u64,
    },
    /// The caller asked the job to stop.
    #[error("cancelled")]
    Cancelled,
}

/// A result with the library's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// An [`Error::Input`].
    pub fn input(message: impl Into<String>) -> Self {
        Self::Input(message.into())
    }

    /// An [`Error::Limit`].
    pub fn limit(message: impl Into<String>) -> Self {
        Self::Limit(message.into())
    }

    /// Says where the error arose, such as `line 7` or `--from`.
    pub fn at(self, place: impl std::fmt::Display) -> Self {
        match self {
            Self::Input(message) => Self::Input(format!("{place}: {message}")),
            Self::Limit(message) => Self::Limit(format!("{place}: {message}")),
            Self::Memory { .. } => Self::Limit(format!("{place}: {self}")),
            Self::Cancelled => self,
        }
    }

    /// Whether the job was too large, for the budget or for a stated limit.
    pub fn is_too_large(&self) -> bool {
        matches!(self, Self::Limit(_) | Self::Memory { .. })
    }
}

/// A size, rounded to a tenth of its unit in the given way.
fn size(bytes: u64, round: fn(f64) -> f64) -> String {
    let units = ["KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];
    let power = (bytes.max(1024).ilog2() / 10) as usize;
    let tenths = round(10.0 * bytes as f64 / (1u64 << (10 * power)) as f64);
    format!("{:.1} {}", tenths / 10.0, units[power - 1])
}
