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
mod pddl;
mod plan;
mod task;

pub use asp::write_asp;
pub use hanoigraph_notation::{Names, Object, Role};
pub use pddl::{CLASSICAL_DOMAIN, Domain, MAX_NESTING, write_pddl};
pub use plan::{Dialect, PlanWriter};
pub use task::{Language, MAX_FILE_BYTES, Task};

use hanoigraph_notation::Facts;
use hanoigraph_puzzle::{Error, Problem, Result};

/// Bad input on a line of a file.
fn refusal(line: usize, cause: impl Into<String>) -> Error {
    on_line(line)(Error::input(cause))
}

fn on_line(line: usize) -> impl Fn(Error) -> Error {
    move |error| error.at(format_args!("line {line}"))
}

/// The start and goal of a problem that a file can express.
fn ends(problem: &Problem) -> Result<[Facts; 2]> {
    let goal = problem.goal().state().filter(|_| problem.rules().is_complete());
    let goal = goal.filter(|goal| goal.disks() > 0).ok_or_else(|| {
        Error::input("PDDL and ASP problems need complete rules, a disk, and a goal without '?'")
    })?;
    Ok([problem.start(), &goal].map(|state| Facts::of(state, problem.rules().pegs())))
}
