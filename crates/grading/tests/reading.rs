//! What is read out of a text. Attempts are shown as `disk:from>to`, all counted from 1.

use hanoigraph_grading::{AnswerForm, Attempt, Listing, Reader, Step};
use hanoigraph_puzzle::{Rules, State};

fn reader(notation: &str) -> Reader<'static> {
    Reader { notation: notation.parse().unwrap(), ..Reader::default() }
}

fn read_with(reader: Reader, text: &str) -> Attempt {
    reader.read(text, &Rules::complete(3).unwrap(), &State::tower(3, 0))
}

fn shown(attempt: &Attempt) -> String {
    let peg = |peg: u16| peg.wrapping_add(1);
    let step = |step: &Step| match *step {
        Step::Between { disk: Some(disk), from, to } => {
            format!("{}:{}>{}", disk.wrapping_add(1), peg(from), peg(to))
        }
        Step::Between { disk: None, from, to } => format!("{}>{}", peg(from), peg(to)),
        Step::To { disk, to } => format!("{}:>{}", disk + 1, peg(to)),
        other => format!("{other:?}"),
    };
    let mut words: Vec<String> = attempt.steps.iter().map(step).collect();
    words.extend((attempt.form != AnswerForm::Complete).then(|| format!("{:?}", attempt.form)));
    words.extend(attempt.unreadable.as_ref().map(|_| "unreadable".to_owned()));
    words.join(" ")
}

#[track_caller]
fn expect(notation: &str, wanted: &str, texts: &[&str]) {
    let mut wrong = Vec::new();
    for text in texts {
        // A long text goes through the memory of lines, and must be read in the same way.
        for text in [text.to_string(), text.replace('\n', "\r\n"), " ".repeat(3000) + "\n" + text] {
            let read = shown(&read_with(reader(notation), &text));
            if read != wanted {
                wrong.push(format!("{:?} gave {read}", text.trim_start()));
                break;
            }
        }
    }
    assert!(wrong.is_empty(), "wanted {wanted}, but\n{}", wrong.join("\n"));
}

#[test]
fn moves_that_name_their_disks() {
    expect(
        "",
        "1:1>3 2:1>2",
        &[
            "disk 1: 1 -> 3\ndisk 2: 1 -> 2\n",
            "Move disk 1 from Peg 1 to Peg 3.\nMove disk 2 from Peg 1 to Peg 2.",
            "1. move disk1 from peg1 to peg3\n2. MOVE DISK 2 FROM PEG 1 TO PEG 2",
            "- **Move disk 1** (the smallest) from rod A to rod C\n- **Move disk 2** from A to B (spare)",
            "**Move 1:** Move disk 1 from A to C\n\n**Move 2:** Move disk 2 from A to B",
            "Step 1: Disk 1: A → C\nStep 2: Disk 2: A → B",
            "move 1 from A to C\nmove 2 from A to B",
            "1 : 1 -> 3\n2 : 1 -> 2",
            "First, move disk 1 from A to C, then move disk 2 from A to B.",
            "Move disk 1 to peg 3 from peg 1; move disk 2 from the left peg to the middle peg",
            "Move disk 1 from Peg 1 to Peg 3: [1, 1, 3]\nMove disk 2 from Peg 1 to Peg 2: [[3], [2], [1]]",
            "Move disk 1 from A to C\nA: [3, 2]\nB: []\nC: [1]\nMove disk 2 from A to B\nState: [[3], [2], [1]]",
            "Move disk 1 from A to C\nWith that done we can safely move disk 2 from A to B",
            "<answer>Move disk 1 from Peg 1 to Peg 3\nMove disk 2 from Peg 1 to Peg 2</answer>",
            "{\"length\":7,\"optimality\":\"proved\",\"moves\":[[1,1,3],[2,1,2]]}",
            "{\n \"moves\": [\n  [\n   1,\n   \"A\",\n   \"C\"\n  ],\n  [2, \"A\", \"B\"]\n ]\n}",
            "[{\"disk\": 1, \"from\": 1, \"to\": 3},\n {\"disk\": 2,\n \"from\": \"A\", \"to\": \"B\"}]",
            "moves = [\n  (1, 1, 3),  # smallest [9, 9, 9]\n  # now the remaining moves\n  (2, 1, 2),\n]",
            "move,disk,from,to\n1,1,1,3\n2,2,1,2\n",
            "My log\nTo;From;Disk\n3;1;1\n;;\n2;1;2\n",
            "| Step | Disk | From | To |\n|---|---|---|---|\n| 1 | 1 | A | C |\n| 2 | 2 | Peg A | Peg B |",
            "disk,from,to\n1.0,1.0,3.0\n2.0,1.0,2.0",
            "step  disk  from  to\n   1     1     1   3\n   2     2     1   2\nAll very easy now",
            "[{\"step\": 1, \"to\": 3, \"from\": 1, \"disk\": 1}, {'disc': 2, 'src': 'A', 'dst': 'B'}]",
            "### Move 1\nMove disk 1 from A to C\n\nMove 2\nMove disk 2 from A to B",
            "Pegs: 1, 2, 3\nStart: (3, 2, 1)\ndisk 1: A -> C\n- State: A=[3,2], B=[], C=[1]\ndisk 2: A -> B",
            "Disk 1 (A → C)\nDisk 2: A —> B",
            "move(1, 1, 3)\nmove(2, 'A', 'B')",
            "# Saved: 2025-06-10\nA\nlong\ntitle\nmove,state\n0,111\n1,311\n2,321\n",
            "| Move | State |\n|-|-|\n| Move disk 1 from A to C | 32/-/1 |\n| Move disk 2 from A to B | 3/2/1 |",
            "1,1,3\n2,1,2",
            "[1, 1, 3]\n[2, 1, 2]",
            "move = [1, 1, 3]\nnext_state = [[3, 2], [], [1]]\nmove = [2, 1, 2]",
            "111\n311\n321\n",
            "311 321",
            "111 -> 311 -> 321",
            "move,state\n0,111\n1,311\n2,321\n",
            "{\"length\":7,\"states\":[\"111\",\"311\",\"321\"]}",
            "1 1 1\n3 1 1\n3 2 1",
            "(1,1,1) (3,1,1) (3,2,1)",
            "[[3,2,1],[],[]]\n[[3,2],[],[1]]\n[[3],[2],[1]]",
            "[[[3,2,1],[],[]], [[3,2],[],[1]], [[3],[2],[1]]]",
            "A: [3, 2, 1]\nB: []\nC: []\n\nA: [3, 2]\nB: []\nC: [1]\n\nA: [3]\nB: [2]\nC: [1]",
        ],
    );
    expect(
        "from-0",
        "1:1>3 2:1>2",
        &["moves = [[1,0,2], [2,0,1]]", "1,0,2\n2,0,1", "0\n200\n210", "(0,0,0)\n(2,0,0)\n(2,1,0)"],
    );
    expect("pebl", "1:1>3 2:1>2", &["113\n123"]);
    expect("letters", "1:1>3 2:1>2", &["AAA\nCAA\nCBA", "disk 1: A -> C\ndisk 2: A -> B"]);
    expect("integer", "1:1>3 2:1>2", &["0\n2\n5", "0 2 5"]);
    expect("", "1:1>3 2:1>2 1:3>2", &["1: 1 -> 3\n2: 1 -> 2\n1: 3 -> 2", "1 A->C\n2 A->B\n1 C->B"]);
    expect(
        "",
        "1:>3 2:>2",
        &[
            "Move disk 1 to C\nMove disk 2 to peg 2",
            "Disk 1 → C\nDisk 2 → Peg 2",
            "disk,to\n1,3\n2,2",
        ],
    );
}

#[test]
fn moves_between_pegs() {
    expect(
        "",
        "1>3 1>2 3>2",
        &[
            "3\n1 3\n1 2\n3 2",
            "1 3, 1 2, 3 2",
            "A -> C\nA→B\nc => b",
            "1: A -> C\n2: A -> B\n3: C -> B",
            "The answer is: A->C, A->B, C->B.",
            "[A C]\n[A B]\n[C, B]",
            "[A C] [A B] [C B]",
            "I play \\boxed{A C}\nand so \\boxed{A B}\n\\boxed{C B}",
            "$A \\to C$, $A \\rightarrow B$, $C \\to B$",
            "AC AB CB",
            "Sizes: 1 (smallest) to 3\n1 to 3\n1 to 2\n3 to 2",
            "Moves: A -> C, A -> B, C -> B",
            "Goal: A -> C\n\nSmall: A -> C\nMedium: A -> B\nSmall: C -> B\nNet effect: A -> B",
            "1\tA -> C\n2\tA -> B\n3\tC -> B",
            "[1] A -> C\n#2 A -> B\nStep 3/3: C -> B",
            "move A C\nMOVE 1 2\nmove(C, B)",
            "step from to\n1 1 3\n2 1 2\n3 3 2",
            "Action: [A C]\nThought: wait, what now?\nAction: [A B]\nBoard:\nAction: [C B]",
            "Round 1: A -> C\nRound 2: A -> B\nRound 3: C -> B",
            "Answer: A -> B\nAnswer: A -> C, A -> B, C -> B",
            "A-C\nA-B\nC-B",
            "[(1, 3), (1, 2), (3, 2)]",
            "[\"A->C\", \"A->B\", \"C->B\"]",
            "from,to\n1,3\n1,2\n3,2",
            "Move 1: A to C\nMove 2: A to B\nMove 3: from C to B",
            "Move the top disk from A to C\nMove 1 disk from A to B\nMove from C to B",
            "Phase 1:\n1. A -> C\n2. A -> B\n\nPhase 2:\n1. C -> B",
            "Move 2 disks from A to B:\n  A -> C  # not B -> C\n  A -> B\n  C -> B",
        ],
    );
}

#[test]
fn the_last_draft_counts_and_remarks_do_not() {
    expect(
        "",
        "1:1>3 2:1>2",
        &[
            "moves = [[1,1,2]]\nHmm.\n```python\nmoves = [[1,1,3],[2,1,2]]\n```",
            "<answer>disk 1: 1 -> 2</answer>\n<answer>\ndisk 1: 1 -> 3\ndisk 2: 1 -> 2\n</answer>",
            "disk 1: 1 -> 2\nWait, that is wrong.\ndisk 1: 1 -> 3\ndisk 2: 1 -> 2",
            "```\ndisk 1: 1 -> 2\n```\n\n```\ndisk 1: 1 -> 3\ndisk 2: 1 -> 2\n```",
            "1. disk 1: 1 -> 2\n2. disk 2: 1 -> 3\n\n1. disk 1: 1 -> 3\n2. disk 2: 1 -> 2",
            "moves = [[1,1,2]]\nThe corrected moves:\ndisk 1: 1 -> 3\ndisk 2: 1 -> 2",
            "1. Move 2 disks from A to B\n2. Move disk 3 from A to C\n3. Move 2 disks from B to C\n\nMove disk 1 from A to C\nMove disk 2 from A to B",
            "disk 1: 1 -> 3\ndisk 2: 1 -> 2\n\nThe idea:\n1. Move 2 disks from A to B\n2. Move disk 3 from A to C\n3. Move 2 disks from B to C",
            "moves = [[1,1,3],[2,1,2]]\n\nIn words:\n1. Move disk 1 from peg 1 to peg 3\n...\nFinal state: [[],[],[3,2,1]]",
            "disk 1: 1 -> 3\ndisk 2: 1 -> 2\n\nLet me verify:\n1. Move disk 1 from peg 1 to peg 3",
            "disk 1: 1 -> 3\ndisk 2: 1 -> 2\n\nThe trick is to move disk 3 from A to C only once.",
            "moves = [[1,1,3],[2,1,2]]\nFor example, moves = [[1,1,2]] moves the smallest.",
            "moves = [[1,1,3],[2,1,2]]\nThe format is moves = [[disk, from, to], ...]",
            "<think>moves = [[1,1,2]]</think>\ndisk 1: 1 -> 3\ndisk 2: 1 -> 2",
            "moves = [[1,1,2]]\n</think>\ndisk 1: 1 -> 3\ndisk 2: 1 -> 2",
            "Move 3 disks from A to C.\ndisk 1: 1 -> 3\ndisk 2: 1 -> 2\nMoved all 3 disks from A to C",
            "disk 1: 1 -> 3\ndisk 2: 1 -> 2\nAll disks moved from A to C.",
            "disk 1: 1 -> 3\nNote: disk 3 moves from peg 1 to peg 3 only once.\ndisk 2: 1 -> 2",
            "disk 1: 1 -> 3\ndisk 2: 1 -> 2\n\nThe first 2 moves free the largest.",
            "I will use <answer> tags.\ndisk 1: 1 -> 3\ndisk 2: 1 -> 2",
            "```\nmoves = []\ndef hanoi(n):\n    print(\"Move disk 1 from A to B\")\n```\nOutput:\ndisk 1: 1 -> 3\ndisk 2: 1 -> 2",
        ],
    );
    let text = "moves = [[1,1,2]]\nmoves = [[1,1,3]]\nmoves = [[1,1,3],[2,";
    let last = read_with(reader(""), text);
    assert_eq!((shown(&last).as_str(), last.draft, last.drafts), ("1:1>3 CutOff", 3, 3));
    let complete = read_with(Reader { last_complete: true, ..reader("") }, text);
    assert_eq!((shown(&complete).as_str(), complete.draft), ("1:1>3", 2));
}

#[test]
fn a_heading_that_names_the_move_below_it_is_not_another() {
    expect(
        "",
        "1:1>2 2:1>3 1:2>3",
        &[
            "Move disk 1 from A to B\n\n**Step 2: Move disk 2 to C**\nMove disk 2 from A to C\nMove disk 1 from B to C",
            "### Step 1: Move disk 1 to B\n```\nMove disk 1 from A to B\n```\n### Step 2: Move disk 2 to C\n```\nMove disk 2 from A to C\nMove disk 1 from B to C\n```",
            "1. Move disk 1 from A to B:\n  - disk 1: A -> B\n2. Move disk 2 from A to C:\n  - disk 2: A -> C\n3. Move disk 1 from B to C",
            "## Step 1: Move the top disks\n1. disk 1: A -> B\n2. disk 2: A -> C\n\n## Step 2: Move the other disks\n1. disk 1: B -> C",
        ],
    );
    expect(
        "",
        "1:1>2 1:1>2",
        &[
            "disk 1: A -> B\ndisk 1: A -> B",
            " 9. disk 1: A -> B\n10. disk 1: A -> B",
            "**disk 1: A -> B**\n**disk 1: A -> B**",
        ],
    );
}

#[test]
fn gaps_end_the_moves() {
    expect(
        "",
        "1:1>3 CutOff",
        &[
            "moves = [[1,1,3],",
            "moves = [[1,1,3],[2,1",
            "moves = [[1,1,3],[",
            "<answer>\ndisk 1: 1 -> 3\n",
            "```\n1,1,3\n",
            "Move disk 1 from A to C\nMove disk 2 from",
            "disk,from,to\n1,1,3\n2,1",
            "disk,to,from\n1,3,1\n2,2",
            "move 1 from A to C\nmove 2",
            "111 311 32",
        ],
    );
    expect(
        "",
        "1:1>3 Elided",
        &[
            "moves = [[1,1,3], ..., [1,1,3]]",
            "moves = [[1,1,3], …]",
            "moves = [\n[1,1,3],\n# ... (5 more moves)\n[1,1,3]\n]",
            "moves = [\n[1,1,3],\n# the pattern continues\n]",
            "disk 1: 1 -> 3\n...\ndisk 1: 1 -> 3",
            "disk 1: 1 -> 3, ...",
            "<answer>\ndisk 1: 1 -> 3\n[and so on for all 7 moves]\ndisk 1: 1 -> 3\n</answer>",
            "Move disk 1 from A to C\nMove 2 disks from A to B\nMove disk 1 from C to A",
            "111\n311\n...\n333",
            "```\n1,1,3\n```\n\nThis is the first of the 7 moves.",
            "```\nmoves = [[1,1,3]]\n```\n[The pattern continues.]",
        ],
    );
    expect(
        "",
        "Program",
        &[
            "```python\ndef hanoi(n, a, b, c):\n    moves.append([n, a, c])\nmoves = []\nhanoi(3, 1, 2, 3)\n```",
            "moves = solve(3)",
            "moves = [step for step in hanoi(3)]",
        ],
    );
    expect("", "1:1>3 Program", &["moves = [[1,1,3]] + rest(2)", "moves = [[1,1,3], *rest(2)]"]);
    expect(
        "",
        "None unreadable",
        &["I cannot list all 7 moves.", "Pegs 1 to 3 hold 1 to 3 disks [2]."],
    );
    expect("", "None", &["", " \n"]);
}

#[test]
fn a_line_that_looks_like_a_move_is_never_skipped() {
    expect(
        "",
        "1:1>3 unreadable",
        &[
            "Move disk 1 from A to C\nMove disk two from A to B\nMove disk 1 from C to B",
            "Move disk 1 from A to C\n\nMove disk 2 from A to the spare\n\nMove disk 1 from C to B",
            "moves = [[1,1,3],[2,1,2,3],[1,3,2]]",
            "moves = [[1,1,3],[2,1,?],[1,3,2]]",
            "1,1,3\n2,1,2,3\n1,3,2",
            "disk,from,to\n1,1,3\n2,1,\n1,3,2",
            "111\n311\n3211\n221",
        ],
    );
    expect(
        "",
        "unreadable",
        &[
            "Move disk one from A to C\nMove disk 2 from A to B",
            "disk,from\n1,1\n2,1\n1,3",
            "disk,from,to\nn/a,1,3\n2,1,2",
            "disk,from,to\n1,1,x3\nDone.",
        ],
    );
    expect("", "1>3 unreadable", &["Action: [A C]\nAction: [A ?]\nAction: [C B]"]);
}

#[test]
fn peg_0_is_a_peg_only_in_a_single_answer_of_bare_numbers() {
    let single = |text| read_with(Reader { may_count_from_0: true, ..reader("") }, text);
    for text in ["moves = [[1,0,2]]", "1,0,2", "disk,from,to\n1,0,2"] {
        assert_eq!((shown(&single(text)).as_str(), single(text).read_from_0), ("1:1>3", true));
        assert_eq!(shown(&read_with(reader(""), text)), "1:0>2");
    }
    assert_eq!(shown(&single("0 2\n1 3")), "0>2 1>3");
    assert_eq!(shown(&single("1 2")), "1>2");
    assert_eq!(shown(&single("Move disk 1 from Peg 0 to Peg 2")), "1:0>2");
}

#[test]
fn the_listing_can_be_named() {
    let read = |listing, text| shown(&read_with(Reader { listing, ..reader("") }, text));
    assert_eq!(read(Listing::Either, "3,1,1"), "3:1>1");
    assert_eq!(read(Listing::States, "3,1,1"), "1:1>3");
    assert_eq!(read(Listing::Either, "1,1,1"), "");
    assert_eq!(read(Listing::Moves, "1,1,1"), "1:1>1");
}
