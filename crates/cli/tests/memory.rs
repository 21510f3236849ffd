//! `--memory` is a promise. This is a program of its own, as a child's peak includes its parent's.

use std::process::{Command, Stdio};

use wait4::Wait4;

#[test]
fn peak_memory_stays_under_the_budget() {
    let mut statuses = Vec::new();
    for words in [
        "solve -p 4 --from 412411232443443212 --to 244223113324332434",
        "solve -p 4 --from 4124112324434432123 --to 2442231133243324341 --checkpoint saved",
        "distance -p 4 -n 17 --rules linear",
        "distance -p 5 --from 51234123451231 --to 23451543215435",
        "distance -p 8 --from 123456781234 --to 876543218765",
        "census -p 4 --from 412411232443443",
        "census -p 4 -n 16",
        "count -n 200000",
        "distance -n 10000000",
        "eccentricity -p 4 -n 19",
        "count -p 5 -n 14",
        "graph -p 4 -n 8 --diameter",
    ] {
        for mebibytes in [28, 50, 100] {
            let mut command = Command::new(env!("CARGO_BIN_EXE_hanoi"));
            command.args(format!("{words} --threads 2 --memory {mebibytes}MiB").split(' '));
            let folder = tempfile::tempdir().unwrap();
            let child = command.current_dir(&folder).stdout(Stdio::null()).spawn();
            let used = child.unwrap().wait4().unwrap();
            assert!(used.rusage.maxrss <= mebibytes << 20, "{words}: {:?}", used.rusage);
            statuses.push(used.status.code().unwrap());
        }
    }
    statuses.sort_unstable();
    statuses.dedup();
    assert_eq!(statuses, [0, 3]);
}
