//! `solve`, `distance` and the questions about a whole graph: outputs, refusals and budgets.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::Folder;

#[test]
fn answers_and_their_exit_statuses() {
    let folder = Folder::new();
    for (words, status, expected) in [
        ("solve -n 2", 0, "disk 1: 1 -> 2\ndisk 2: 1 -> 3\ndisk 1: 2 -> 3"),
        ("solve -n 2 --skip 1 --take 1 --states", 0, "21\n23"),
        ("solve -n 64 --skip 2^63 --take 1", 0, "disk 1: 2 -> 3"),
        ("solve -n 1 --format json", 0, r#"{"length":1,"optimality":"proved","moves":[[1,1,3]]}"#),
        ("distance --from 112 --to 221", 0, "5"),
        ("distance -p 4 --from 111 --to ??4", 0, "3"),
        ("distance -n 0", 0, "0"),
        ("distance -p 5 --from 2513 --to 2513", 0, "0"),
        ("distance -n 70", 0, "1180591620717411303423"),
        ("distance -p 5 -n 40 --format csv", 0, "optimality,distance\npresumed,511"),
        ("distance -p 2 -n 2", 1, "unreachable"),
        ("count -p 4 -n 4", 0, "22"),
        ("count -p 4 -n 4 --regular", 0, "20"),
        ("count -p 2 -n 2", 1, "0"),
        ("census -n 2 --format csv", 0, "distance,states\n0,1\n1,2\n2,2\n3,4"),
        ("eccentricity -p 4 -n 15", 0, "130"),
        ("eccentricity -p 2 -n 2", 1, "unreachable"),
    ] {
        assert_eq!(folder.run(words, status).trim_end(), expected, "{words}");
    }
}

#[test]
fn bad_input_gets_one_message_with_its_cause() {
    let folder = Folder::new();
    for (flags, status, cause) in [
        ("--from 112 --to 22", 2, "3 disks and the goal has 2"),
        ("--from 114 --to 222", 2, "--pegs 4"),
        ("--from 102 --to 222", 2, "--notation from-0"),
        ("--from 1;2 --to 222", 2, "is not a peg"),
        ("-p 1 -n 2", 2, "at least two pegs"),
        ("-n 2 --rules 1>2,2>5", 2, "'2>5'"),
        ("-n 4 --from 112 --to 221", 2, "--disks is 4"),
        ("-n 99999999999", 3, "too many disks"),
        ("-p 99999999999 -n 3", 3, "too many pegs"),
        ("-p 4 -n 40 --rules linear --memory 1GiB", 3, "the budget is 1.0 GiB"),
    ] {
        for command in ["solve", "distance", "count"] {
            let message = folder.run(&format!("{command} {flags}"), status);
            assert!(message.contains(cause) && message.lines().count() == 1, "{flags}: {message}");
        }
    }
}

#[test]
fn batches_as_spreadsheets_save_them() {
    let (folder, clean) = (Folder::new(), "id,from,to\na,111,333\nb,112,221\n");
    let expected = "id,from,to,optimality,distance\na,111,333,proved,7\nb,112,221,proved,5\n";
    let utf16 = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        clean.to_owned(),
        format!("\u{feff}{clean}"),
        clean.replace('\n', "\r\n"),
        clean.replace(',', ";"),
        clean.replace(',', "\t"),
        clean.replace("from,to", "From, TO"),
        clean.replace('\n', "\n\n,,\n"),
        format!("My pairs\n{clean}"),
    ];
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(folder.write("pairs.csv", bytes).run("distance --batch pairs.csv", 0), expected);
    }
    for (row, cause) in
        [("c,1.11E+19,333", "spreadsheet"), ("c,11,333", "2 disks"), ("c,,1", "missing")]
    {
        folder.write("pairs.csv", format!("{clean}{row}\n"));
        let message = folder.run("distance --batch pairs.csv", 2);
        assert!(message.contains("line 4") && message.contains(cause), "{message}");
        assert_eq!(folder.command("distance --batch pairs.csv").output().unwrap().stdout, b"");
    }
}

#[test]
fn a_closed_pipe_ends_a_stream_quietly() {
    let folder = Folder::new();
    for words in ["solve -n 64", "solve -p 4 -n 13 --all", "tour -n 40", "census -n 15 --states"] {
        let mut command = folder.command(words);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        assert_eq!(BufReader::new(child.stdout.take().unwrap()).lines().take(500).count(), 500);
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]), "{words}");
    }
}
