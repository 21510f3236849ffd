//! Running programs against the clock.

use std::io::{BufRead, BufReader, Read, Seek};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use wait4::Wait4;

pub struct Run {
    pub seconds: f64,
    /// The peak resident memory.
    pub bytes: u64,
    /// The beginning of standard output. A child's peak memory includes this process's.
    pub output: String,
}

const KEPT_BYTES: u64 = 3 << 20;

fn command(words: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hanoi"));
    command.args(words.split(' '));
    command
}

pub fn hanoi(words: &str, folder: &Path) -> Run {
    let (mut file, start) = (tempfile::tempfile().unwrap(), Instant::now());
    let child = command(words).current_dir(folder).stdout(file.try_clone().unwrap()).spawn();
    let used = child.unwrap().wait4().unwrap();
    let (seconds, mut output) = (start.elapsed().as_secs_f64(), String::new());
    assert!(used.status.success(), "hanoi {words}");
    file.rewind().unwrap();
    file.take(KEPT_BYTES).read_to_string(&mut output).unwrap();
    Run { seconds, bytes: used.rusage.maxrss, output }
}

/// This program with other arguments; `None` if it takes longer than `patience`.
pub fn own_program(words: &str, patience: f64) -> Option<Run> {
    let (mut command, start) = (Command::new(std::env::current_exe().unwrap()), Instant::now());
    let mut child = command.args(words.split(' ')).stdout(Stdio::piped()).spawn().unwrap();
    while child.try_wait().unwrap().is_none() {
        if start.elapsed().as_secs_f64() > patience {
            child.kill().and_then(|()| child.wait()).unwrap();
            return None;
        }
        std::thread::sleep(Duration::from_micros(200));
    }
    let seconds = start.elapsed().as_secs_f64();
    Some(Run { seconds, bytes: 0, output: std::io::read_to_string(child.stdout?).unwrap() })
}

/// The seconds, bytes and lines of a command's output through a pipe.
pub fn piped(words: &str) -> (f64, usize, usize) {
    let start = Instant::now();
    let mut child = command(words).stdout(Stdio::piped()).spawn().unwrap();
    let mut pipe = BufReader::with_capacity(1 << 16, child.stdout.take().unwrap());
    let (mut bytes, mut lines) = (0, 0);
    while let Some(chunk) = pipe.fill_buf().ok().filter(|chunk| !chunk.is_empty()) {
        let len = chunk.len();
        (bytes, lines) = (bytes + len, lines + memchr::memchr_iter(b'\n', chunk).count());
        pipe.consume(len);
    }
    assert!(child.wait().unwrap().success(), "hanoi {words}");
    (start.elapsed().as_secs_f64(), bytes, lines)
}
