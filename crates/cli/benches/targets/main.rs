//! Times the `hanoi` command from a cold start, checks each answer, and prints it beside its
//! target and plain search.
//!
//! `cargo bench --bench targets -- WORD…` runs the jobs whose names hold any of the words.

mod jobs;
mod plain;
mod timing;

use std::time::Instant;

use hanoigraph::{Problem, Resources, Rules, Solver, Watch};

use jobs::Job;

/// The variable that sets how long plain search may take for each job.
const PATIENCE: &str = "PLAIN_SECONDS";

fn main() {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let jobs = jobs::all();
    // Plain search runs in a process of its own, which can be stopped and whose memory is its own.
    if let [flag, job, case] = &words[..]
        && flag == "--plain"
    {
        let case = &jobs[job.parse::<usize>().unwrap()].cases[case.parse::<usize>().unwrap()];
        return println!("{}", case.plain.as_ref().unwrap()());
    }
    let patience = std::env::var(PATIENCE).map_or(5.0, |text| text.parse().expect(PATIENCE));
    let is_wanted = |name: &str| words.is_empty() || words.iter().any(|word| name.contains(word));
    println!("| Job | Time | Memory | Target | Plain search | `solve` |\n{}|", "| --- ".repeat(6));
    for (number, job) in jobs.iter().enumerate().filter(|(_, job)| is_wanted(&job.name)) {
        report(number, job, patience);
    }
    for (pegs, disks) in [(3, 31), (4, 300), (5, 2000)] {
        let name = format!("Library's iterator, {pegs} pegs, {disks} disks");
        if is_wanted(&name) {
            let rate = moves_a_second(pegs, disks) / 1e6;
            println!("| {name} | {rate:.0} million moves/s | | 500 million | | |");
        }
    }
    for words in ["solve -n 27", "solve -p 4 -n 230"] {
        if is_wanted("pipe") {
            println!(
                "| `{words}` into a pipe | {:.1} GB/s | | 1 GB/s | | |",
                pipe_rate(words) / 1e9
            );
        }
    }
}

/// Prints the case with the median time.
fn report(number: usize, job: &Job, patience: f64) {
    let folder = tempfile::tempdir().unwrap();
    let mut runs = Vec::new();
    for (index, case) in job.cases.iter().enumerate() {
        (case.prepare)(folder.path());
        let run = timing::hanoi(&case.words, folder.path());
        let solving = (case.check)(&run.output, folder.path());
        runs.push((run.seconds, run.bytes, index, solving));
    }
    runs.sort_by(|one, other| one.0.total_cmp(&other.0));
    let (seconds, bytes, index, solving) = runs[runs.len() / 2];
    let case = &job.cases[index];
    let plain = case.plain.as_ref().map_or(String::new(), |_| {
        let Some(run) = timing::own_program(&format!("--plain {number} {index}"), patience) else {
            return format!("over {}", duration(patience));
        };
        (case.check)(&run.output, folder.path());
        duration(run.seconds)
    });
    println!(
        "| {} | {} | {} MiB | {}{} | {plain} | {} |",
        job.name,
        duration(seconds),
        bytes >> 20,
        duration(job.target),
        if seconds > job.target { ", missed" } else { "" },
        solving.map_or(String::new(), |solving| format!("× {:.1}", solving / seconds)),
    );
}

fn duration(seconds: f64) -> String {
    match seconds {
        ..0.1 => format!("{:.0} ms", seconds * 1e3),
        ..1.0 => format!("{seconds:.2} s"),
        _ => format!("{seconds:.1} s"),
    }
}

fn moves_a_second(pegs: usize, disks: usize) -> f64 {
    let (rules, start) = (Rules::complete(pegs).unwrap(), Instant::now());
    let solver = Solver::new(rules.clone(), Resources::default());
    let problem = Problem::towers(rules, disks).unwrap();
    let solution = solver.solve(&problem, &Watch::default()).unwrap().unwrap();
    let (count, climb) = solution.moves().fold((0u64, 0i64), |(count, climb), step| {
        (count + 1, climb + i64::from(step.to) - i64::from(step.from))
    });
    assert_eq!((&count.into(), climb as usize), (solution.length(), disks * (pegs - 1)));
    count as f64 / start.elapsed().as_secs_f64()
}

fn pipe_rate(words: &str) -> f64 {
    let (seconds, bytes, lines) = timing::piped(words);
    let length = timing::hanoi(&words.replace("solve", "distance"), ".".as_ref()).output;
    assert_eq!(lines.to_string(), length.trim());
    bytes as f64 / seconds
}
