//! `check`, `convert`, `generate` and `--problem`, run as a user runs them.

use serde_json::Value;

use crate::Folder;

fn column(rows: &[Value], name: &str) -> String {
    rows.iter().map(|row| row[name].to_string().replace('"', "")).collect::<Vec<_>>().join(" ")
}

#[test]
fn check_reads_all_that_solve_writes() {
    let folder = Folder::new();
    for notation in ["default", "sage", "letters", "stacks", "integer", "textarena", "pddl", "asp"]
    {
        for size in
            ["-n 0", "-n 1", "-n 2", "-n 3", "-p 4 -n 4", "-p 12 -n 2", "-p 12 -n 3", "-p 30 -n 3"]
        {
            let puzzle = format!("{size} --notation {notation}");
            let documents =
                ["text", "json", "csv"].map(|form| [form.to_owned(), format!("{form} --states")]);
            let plans = ["pddl", "asp", "potassco"].map(str::to_owned);
            for format in documents.iter().flatten().chain(&plans) {
                if size != "-n 0" || !format.contains("states") {
                    folder.write(
                        "answer",
                        folder.run(&format!("solve {puzzle} --format {format}"), 0),
                    );
                    let command = format!("check {puzzle} answer");
                    let grade = std::panic::catch_unwind(|| folder.run(&command, 0));
                    assert!(
                        grade.is_ok_and(|grade| grade.starts_with("optimal")),
                        "{puzzle} {format}"
                    );
                }
            }
        }
    }
    for format in ["json", "csv"] {
        folder.write("all", folder.run(&format!("solve -p 4 -n 4 --all --format {format}"), 0));
        assert_eq!(column(&folder.rows("check -p 4 -n 4 all --format json"), "drafts"), "22");
    }
}

#[test]
fn an_attempt_is_reported_in_each_format() {
    let folder = Folder::new();
    let text = "My answer\r\nmoves = [[1,0,1], [2,0,1]]\r\n";
    let utf16: Vec<u8> =
        "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    folder.write("answer", utf16);
    let report = folder.run("check -n 3 answer", 1);
    for line in [
        "illegal\n",
        "counting from 0",
        "move 2: disk 2 cannot go onto the smaller disk 1 on peg 2",
        "211  [[3,2],[1],[]]",
        "7 moves",
    ] {
        assert!(report.contains(line), "{report}");
    }
    let json = folder.run("check -n 3 answer --format json", 1);
    assert!(json.starts_with(r#"{"verdict":"illegal","answer_form":"complete","moves":2,"legal_moves":1,"optimal_length":7,"#));
    assert_eq!(
        folder.run("check -n 3 answer --each-move --format csv", 1),
        "move,disk,from,to,state,distance,effect,best\n1,1,1,2,211,7,sideways,disk 1: 1 -> 3\n"
    );
    folder.write("coloured", "\x1b[32mA -> B\x1b[0m\nA -> C\nB -> C");
    assert!(folder.run("check -n 2 coloured", 0).starts_with("optimal"));
    assert!(folder.run("check -n 70 answer --format csv", 1).contains(",1180591620717411303423,"));
}

#[test]
fn jsonl_rows_come_back_unchanged_with_their_measures() {
    let rows = [
        r#"{"id": 1.50, "model": "=a", "task": {"n": 1}, "answer": "A -> C"}"#,
        r#"{"model": "b", "task": {"n": 2}, "answer": "No idea \ud83d"}"#,
        r#"{"model": "=a", "task": {"n": 1}, "pegs": 4, "to": 2, "answer": [[1, 1, 2]], "moves": 9}"#,
        r#"{"model": "b", "task": {"n": 1}, "answer": "0 2"}"#,
        r#"{"model": "b", "task": {"n": 9}, "pegs": 4, "answer": null}"#,
    ];
    let folder = Folder::new();
    folder.write("rows", format!("\u{feff}{}\n\n", rows.join("\r\n")));
    let command = "check --batch rows --disks-column task.n";
    let written = folder.run(command, 0);
    assert!(written.starts_with(&rows[0].replace("C\"}", "C\",\"verdict\":\"optimal\"")));
    assert!(written.contains("\"input_moves\":9,"));
    assert_eq!(written.lines().count(), 5);
    let summary = folder.run(&format!("{command} --by model"), 0);
    assert!(
        summary.contains("\n'=a,2,2,0,0,0,0,1.0,") && summary.contains("\nb,3,0,0,0,1,2,0.0,"),
        "{summary}"
    );
    assert_eq!(folder.run(&format!("{command} --by model --summary by.csv"), 0), written);
    assert_eq!(folder.read("by.csv"), summary);

    assert!(folder.run(&format!("{command} --by modle"), 2).contains("no column is named modle"));
    assert!(folder.run(&format!("{command} --summary rows"), 2).contains("would replace"));
    folder.write("nan", r#"{"score": NaN, "answer": "1 3"}"#);
    assert!(folder.run("check --batch nan -n 1", 2).contains("JSON has no NaN"));
    folder.write("bad", format!("{}\n{{\"answer\": \"", rows[0]));
    assert!(
        folder
            .run("check --batch bad -n 1", 2)
            .contains("bad: line 2: this is not one JSON object")
    );
}

#[test]
fn a_lab_log_is_read_as_a_spreadsheet_saves_it() {
    let folder = Folder::new();
    folder.write("log", "Study 1\r\nWho;Score;Disks;Target;States\r\n@p;-1;2;2;00 10 12 02\r\n;;;;\r\nq;+x;2;20;00 10 20\r\n");
    let rows = folder.rows("check --batch log --notation gym --format json");
    assert_eq!(column(&rows, "verdict"), "optimal solved");
    assert_eq!(column(&rows, "Who"), "@p q");
    let csv = folder.run("check --batch log --notation gym", 0);
    assert!(csv.contains("\n'@p,-1,2,2,") && csv.contains("\nq,'+x,2,20,"), "{csv}");
    let moves = folder.run("check --batch log --notation gym --each-move", 0);
    assert!(
        moves.ends_with(
            "q,'+x,2,20,1,1,0,1,10,1,sideways,disk 1: 0 -> 2\nq,'+x,2,20,2,1,1,2,20,0,closer,\n"
        ),
        "{moves}"
    );
    folder.run("draw graph --heat log --notation gym -o heat.svg", 0);
    assert!(folder.read("heat.svg").contains("<svg"));
}

#[test]
fn an_attempt_is_drawn_up_to_its_illegal_move() {
    let folder = Folder::new();
    folder.write("answer", "A -> B\nA -> B").run("draw graph -n 2 --attempt answer -o with.svg", 0);
    folder.run("draw graph -n 2 -o without.svg", 0);
    assert_ne!(folder.read("with.svg"), folder.read("without.svg"));
    folder.write("answer", "no moves").run("draw graph -n 2 --attempt answer -o with.svg", 2);
}

#[test]
fn states_convert_between_all_conventions() {
    let folder = Folder::new();
    let forms = [
        ("pebl", "122"),
        ("gym", "110"),
        ("sage", "011"),
        ("integer", "4"),
        ("letters", "BBA"),
        ("letters,largest-first", "ABB"),
        ("stacks", "[[3],[2,1],[]]"),
        ("textarena", "A: [3], B: [2, 1], C: []"),
        ("pddl", "(on d3 peg1) (on d2 peg2) (on d1 d2)"),
        ("asp", "on0(4,1). on0(5,2). on0(6,5)."),
    ];
    for (notation, written) in forms {
        assert_eq!(folder.run(&format!("convert 221 --into {notation}"), 0).trim(), written);
        let word = written.replace(' ', if notation == "pddl" { "," } else { "" });
        assert_eq!(folder.run(&format!("convert -n 3 --notation {notation} {word}"), 0), "221\n");
    }
    folder.write("moves", "[A C] [A B]");
    assert_eq!(
        folder.run("convert -n 3 --moves moves --into from-0 --format json", 0),
        "{\"moves\":[[1,0,2],[2,0,1]]}\n"
    );
    assert_eq!(
        folder.run("convert -n 3 --moves moves --format pddl", 0),
        "(move d1 d2 peg3)\n(move d2 d3 peg2)\n"
    );
    folder.write("wrong", "disk 2: 1 -> 3");
    assert_eq!(folder.run("convert -n 3 --moves wrong --into letters", 0), "disk 2: A -> C\n");
    assert!(folder.run("convert -n 3 --moves wrong --states", 2).contains("move 1 is illegal"));
}

#[test]
fn distances_from_public_reports() {
    let cases = [
        ("-p 4 -n 6", 17),
        ("-p 4 -n 15", 129),
        ("--rules linear -n 2 --to 2", 4),
        ("--rules linear -n 2", 8),
        ("--notation largest-first --from 2113 --to 3333", 9),
        ("--notation largest-first --from 122 --to 333", 4),
        ("--from 122 --to 333", 7),
    ];
    let folder = Folder::new();
    for (puzzle, length) in cases {
        assert_eq!(folder.run(&format!("distance {puzzle}"), 0), format!("{length}\n"));
    }
    let graph = folder.rows("graph -n 2 --format json");
    assert_eq!([column(&graph, "states"), column(&graph, "edges")], ["9", "12"]);
}

#[test]
fn generated_files_are_solved_in_the_length_stated() {
    let folder = Folder::new();
    for format in ["pddl", "asp"] {
        for problem in
            folder.rows(&format!("generate -p 4 -n 5 --count 3 --format {format} -o set"))
        {
            let puzzle = format!("--problem {}", problem["file"].as_str().unwrap());
            assert_eq!(
                folder.run(&format!("distance {puzzle}"), 0).trim(),
                problem["optimal_length"].to_string()
            );
            let plan = folder.run(&format!("solve {puzzle}"), 0);
            assert!(plan.starts_with(if format == "pddl" { "(move d" } else { "put(0," }));
            assert!(
                folder
                    .write("plan", plan)
                    .run(&format!("check {puzzle} plan"), 0)
                    .starts_with("optimal")
            );
            for command in [
                "count",
                "census",
                "eccentricity",
                "graph",
                "export",
                "state",
                "convert",
                "draw graph -o a.svg",
                "draw board -o a.svg",
            ] {
                folder.run(&format!("{command} {puzzle}"), 0);
            }
        }
    }
    folder.write("set/domain.pddl", "mine").run("generate -n 3 --format pddl -o set", 2);
    assert_eq!(folder.read("set/domain.pddl"), "mine");

    folder.write("set.csv", folder.run("generate -n 6 --distance 20 --count 4 --format csv", 0));
    assert_eq!(folder.run("distance --batch set.csv", 0).matches(",20\n").count(), 4);
}

#[test]
fn any_way_to_meet_a_partial_goal_solves_it() {
    let folder = Folder::new();
    folder.write("p.asp", "on0(5,1). on0(6,2). on0(7,3). ongoal(7,6).");
    assert_eq!(folder.run("solve --problem p.asp", 0), "put(0,6,7).\n");
    assert!(
        folder.write("plan", "2 4\n3 4").run("check --problem p.asp plan", 0).starts_with("solved")
    );
    folder.write("tied.asp", "on0(5,1). on0(6,5). ongoal(6,1).");
    assert_eq!(folder.run("distance --problem tied.asp", 0), "3\n");
    assert!(folder.run("count --problem tied.asp", 2).contains("3 equally near ways"));
}
