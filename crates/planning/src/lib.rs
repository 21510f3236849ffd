//! Problems and plans as planners write them: PDDL and ASP.
//!
//! Both languages describe a state by what each disk rests on. A file is read only if it is
//! exactly this puzzle; any other is refused with the line and the cause.
//!
//! ```
//! use hanoigraph_planning::Task;
//!
//! let task = Task::read("on0(5,1). on0(6,5). ongoal(5,4). ongoal(6,5).", None)?;
//! assert_eq!((task.rules.pegs(), task.start.disks()), (4, 2));
//! # Ok::<(), hanoigraph_puzzle::Error>(())
//! ```

mod asp;
mod names;
mod pddl;
mod plan;
mod resting;
mod task;

pub use asp::write_asp;
pub use names::{Names, Object, Role};
pub use pddl::{CLASSICAL_DOMAIN, Domain, MAX_NESTING, write_pddl};
pub use plan::{Dialect, PlanWriter};
pub use resting::MAX_GOALS;
pub use task::{Language, MAX_FILE_BYTES, Task};

use hanoigraph_puzzle::Error;

/// Bad input on a line of a file.
fn refusal(line: usize, cause: impl Into<String>) -> Error {
    Error::input(cause).at(format_args!("line {line}"))
}
