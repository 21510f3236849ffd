//! `--checkpoint`, against kills, damage and full disks, and ranks under `mpirun`.

use std::fs;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use crate::Folder;

const FILE: &str = "saved/checkpoint";
const AT_EVERY_STEP: &str = "--checkpoint saved --checkpoint-every 0";

/// A job for each engine, and a checkpoint of format 1 from the middle of it.
const JOBS: [(&str, &[u8]); 7] = [
    ("census -p 4 -n 10 --block-disks 6", include_bytes!("format-1/census")),
    ("eccentricity -p 4 -n 11 --block-disks 7 --states", include_bytes!("format-1/farthest")),
    ("count -p 4 -n 9 --rules cyclic --block-disks 5", include_bytes!("format-1/count")),
    ("distance -p 4 -n 18 --prove", include_bytes!("format-1/terrain")),
    ("census -p 5 -n 7 --block-disks 3", include_bytes!("format-1/tiles")),
    ("distance -p 40 -n 5 --rules star --prove", include_bytes!("format-1/sparse")),
    ("graph -p 4 -n 5 --rules linear --distribution", include_bytes!("format-1/all-pairs")),
];

impl Folder {
    /// The number of saves so far, which follows the job's name in the file.
    fn saves(&self) -> u64 {
        let Ok(bytes) = fs::read(self.path(FILE)) else { return 0 };
        let name = u32::from_le_bytes(bytes[26..30].try_into().unwrap()) as usize;
        u64::from_le_bytes(bytes[30 + name..][..8].try_into().unwrap())
    }

    /// Starts a job, and waits until it has made this many saves in all, or has ended.
    fn start(&self, words: &str, saves: u64) -> Child {
        let mut child = self.command(words).stdout(Stdio::null()).spawn().unwrap();
        while self.saves() < saves && child.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_micros(100));
        }
        child
    }
}

#[test]
fn a_killed_job_resumes_with_the_same_answer() {
    for (job, _) in JOBS {
        let (folder, saving) = (Folder::new(), format!("{job} {AT_EVERY_STEP}"));
        for kill in 0..4 {
            let mut child = folder.start(&saving, folder.saves() + kill);
            child.kill().and_then(|()| child.wait()).unwrap();
        }
        assert_eq!(folder.run(&format!("{job} --checkpoint saved"), 0), folder.run(job, 0));
    }
}

#[test]
fn checkpoints_of_format_1_resume() {
    for (job, stored) in JOBS {
        let (fresh, resumed) = (Folder::new(), Folder::new());
        let saving = format!("{job} --threads 1 {AT_EVERY_STEP}");
        let before = resumed.write(FILE, stored).saves();
        assert_eq!(resumed.run(&saving, 0), fresh.run(&saving, 0));
        assert!(resumed.saves() - before < fresh.saves() - 1, "{job} began again");
    }
}

#[test]
fn a_damaged_or_foreign_checkpoint_is_refused_and_left() {
    let [(job, stored), (_, foreign), ..] = JOBS;
    let mut flipped = stored.to_vec();
    flipped[stored.len() / 2] ^= 1;
    for (bytes, cause) in [
        (&flipped[..], "damaged"),
        (&stored[..stored.len() - 1], "damaged"),
        (&[], "damaged"),
        (foreign, "another problem"),
    ] {
        let folder = Folder::new();
        let message = folder.write(FILE, bytes).run(&format!("{job} {AT_EVERY_STEP}"), 2);
        assert!(message.contains(FILE) && message.contains(cause), "{message}");
        assert_eq!(fs::read(folder.path(FILE)).unwrap(), bytes);
        assert_eq!(fs::read_dir(folder.path("saved")).unwrap().count(), 1);
    }
}

#[test]
fn a_full_disk_loses_no_earlier_checkpoint() {
    let (folder, (job, stored)) = (Folder::new(), JOBS[0]);
    let script = format!("trap '' XFSZ; ulimit -f 0; exec \"$0\" {job} {AT_EVERY_STEP}");
    let mut shell = Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_hanoi")]);
    let output = shell.current_dir(&folder.write(FILE, stored).0).output().unwrap();
    assert!(String::from_utf8(output.stderr).unwrap().contains("no new checkpoint"));
    assert_eq!(String::from_utf8(output.stdout).unwrap(), folder.run(job, 0));
    assert_eq!(fs::read(folder.path(FILE)).unwrap(), stored);
}

#[test]
fn an_interrupt_saves_before_it_stops() {
    let (folder, job) = (Folder::new(), "census -p 5 -n 17 --checkpoint saved");
    for (signal, saves) in [("INT", 2), ("TERM", 3)] {
        let mut child = folder.start(job, 1);
        std::thread::sleep(Duration::from_secs(1));
        assert!(folder.run(job, 2).contains("another run is using"));
        Command::new("sh")
            .args(["-c", &format!("kill -{signal} {}", child.id())])
            .status()
            .unwrap();
        assert_eq!((child.wait().unwrap().code(), folder.saves()), (Some(130), saves));
    }
}

#[cfg(feature = "mpi")]
#[test]
fn any_number_of_ranks_gives_the_same_answers() {
    for (job, is_shared) in [
        ("census -p 4 -n 13", true),
        (
            "census -p 4 --from 2143214321 --rules cyclic --checkpoint saved --checkpoint-every 0.01",
            true,
        ),
        ("eccentricity -p 4 -n 15 --states", true),
        ("distance -p 4 -n 15 --rules linear", true),
        ("distance -p 4 --from 4124112324434432 --to 2442231133243324", true),
        ("solve -p 5 --from 51234123 --to 23451543", false),
    ] {
        let alone = Folder::new().run(job, 0);
        for ranks in ["1", "2", "4"] {
            let (folder, mut mpirun) = (Folder::new(), Command::new("mpirun"));
            mpirun.args(["--allow-run-as-root", "--oversubscribe", "-n", ranks]);
            mpirun.arg(env!("CARGO_BIN_EXE_hanoi")).args(job.split(' ')).args(["--threads", "1"]);
            let output = mpirun.current_dir(&folder.0).stdin(Stdio::null()).output().unwrap();
            let notes = String::from_utf8(output.stderr).unwrap();
            assert!(output.status.success(), "{job}: {notes}");
            assert_eq!(String::from_utf8(output.stdout).unwrap(), alone, "{job}");
            assert_eq!(notes.contains("ranks sent each other"), is_shared && ranks != "1");
        }
    }
}
