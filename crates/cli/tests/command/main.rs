//! The `hanoi` command, run as a user runs it.

mod attempts;
mod explore;
#[cfg(unix)]
mod long_runs;
mod solving;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, words: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_hanoi"));
        command.current_dir(&self.0).args(words.split_whitespace());
        command
    }

    /// Standard output, or for a failure standard error.
    #[track_caller]
    fn run(&self, words: &str, status: i32) -> String {
        let output = self.command(words).output().unwrap();
        let [out, error] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.code(), Some(status), "{words}\n{out}{error}");
        if status < 2 { out } else { error }
    }

    #[track_caller]
    fn rows(&self, words: &str) -> Vec<Value> {
        self.run(words, 0).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}
