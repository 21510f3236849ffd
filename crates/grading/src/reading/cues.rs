//! What prose says about the moves around it.

use super::tokens::lowered;

/// The kinds of words in a line of prose.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cues {
    /// What follows replaces what came before: "wait", "corrected", "final answer".
    pub(super) replaces: bool,
    /// What follows is about an answer, and is not one: "verify", "explanation".
    pub(super) discusses: bool,
    /// What follows is an example.
    pub(super) illustrates: bool,
    /// What follows is a whole list: "solution", "all the moves".
    pub(super) lists: bool,
    /// What follows goes on from what came before: "next", "phase 2".
    pub(super) continues: bool,
    /// Moves are left out here: "and so on", "omitted".
    pub(super) elides: bool,
}

impl Cues {
    pub(super) fn of(prose: &str) -> Self {
        let mut cues = Self::default();
        let mut buffers = [[0; 16]; 2];
        let mut before: &[u8] = &[];
        let words = prose.as_bytes().split(|byte| !byte.is_ascii_alphanumeric());
        for word in words.filter(|word| !word.is_empty()) {
            let [first, second] = &mut buffers;
            let cue = match (lowered(before, first), lowered(word, second)) {
                (
                    b"final" | b"correct" | b"new" | b"right",
                    b"answer" | b"solution" | b"list" | b"sequence" | b"output" | b"moves"
                    | b"version",
                )
                | (b"try" | b"start", b"again" | b"over")
                | (b"second" | b"another", b"try")
                | (
                    _,
                    b"wait" | b"oops" | b"sorry" | b"actually" | b"wrong" | b"incorrect"
                    | b"mistake" | b"error" | b"corrected" | b"correction" | b"revised" | b"redo"
                    | b"restart" | b"retry" | b"reconsider" | b"draft" | b"attempt"
                    | b"alternatively",
                ) => &mut cues.replaces,
                (b"e", b"g") | (_, b"example" | b"instance" | b"means") => &mut cues.illustrates,
                (
                    _,
                    b"verify" | b"verifying" | b"verification" | b"check" | b"checking" | b"trace"
                    | b"explanation" | b"explain" | b"key" | b"observations" | b"breakdown"
                    | b"why" | b"works",
                ) => &mut cues.discusses,
                (b"so", b"on" | b"forth")
                | (
                    b"more" | b"remaining" | b"additional" | b"intermediate" | b"further",
                    b"moves" | b"steps",
                )
                | (b"same" | b"this", b"pattern")
                | (
                    _,
                    b"etc" | b"omitted" | b"truncated" | b"brevity" | b"continues" | b"continuing"
                    | b"repeat",
                ) => &mut cues.elides,
                (b"all" | b"the", b"moves")
                | (
                    _,
                    b"solution" | b"answer" | b"sequence" | b"list" | b"combining" | b"combined"
                    | b"summary",
                ) => &mut cues.lists,
                (b"step", [b'0'..=b'9', ..])
                | (b"final" | b"last", b"move" | b"step")
                | (
                    _,
                    b"now" | b"next" | b"then" | b"finally" | b"phase" | b"stage" | b"part"
                    | b"continue" | b"after" | b"state" | b"board" | b"largest" | b"move" | b"peg"
                    | b"pegs",
                ) => &mut cues.continues,
                _ => &mut false,
            };
            *cue = true;
            before = word;
        }
        cues
    }
}

/// Whether a label makes a remark of the one move after it, as `Goal:` does. After `Start:` and
/// its like, figures alone are a stack of disks.
pub(super) fn is_remark_label(lead: &str, has_figures_alone: bool) -> bool {
    let Some((label, _)) = lead.split_once(':') else { return false };
    let mut words = label.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    let last = words.next_back().unwrap_or_default();
    words.count() <= 1
        && match lowered(last.as_bytes(), &mut [0; 16]) {
            b"goal" | b"task" | b"objective" | b"problem" | b"format" | b"note" | b"result"
            | b"overall" | b"effect" | b"summary" => true,
            b"start" | b"initial" | b"final" | b"state" | b"board" | b"configuration"
            | b"disks" | b"discs" | b"pegs" | b"rods" | b"stack" => has_figures_alone,
            _ => false,
        }
}

/// Whether the remark after an answer says that the answer is only a beginning.
pub(super) fn admits_gap(remark: &str) -> bool {
    const ADMISSIONS: [&str; 4] =
        [" is the first ", " are the first ", "only the first ", " is the beginning "];
    let opening = remark[..remark.floor_char_boundary(60)].to_ascii_lowercase();
    ADMISSIONS.iter().any(|words| opening.contains(words)) && remark.contains(" moves")
        || remark.starts_with("...")
        || remark.starts_with(['[', '(']) && Cues::of(remark).elides
}

/// Whether a line is a statement of a programming language.
pub(super) fn is_code(line: &str) -> bool {
    const OPENINGS: [&str; 13] = [
        "def ",
        "function ",
        "fn ",
        "func ",
        "void ",
        "public static ",
        "print(",
        "printf(",
        "println!(",
        "console.log(",
        "System.out.",
        "yield ",
        "hanoi(",
    ];
    let is_call = |value: &str| {
        let name = value.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
        name.len() < value.len() && name.starts_with('(')
    };
    let assigned = line.strip_prefix("moves").map(str::trim_start);
    line.contains('(') && OPENINGS.iter().any(|opening| line.starts_with(opening))
        || line.starts_with("for ") && line.contains(" in range(")
        || assigned.is_some_and(|rest| {
            [".append(", ".extend(", ".push(", "+="].iter().any(|change| rest.starts_with(change))
                || rest.strip_prefix('=').is_some_and(|value| is_call(value.trim_start()))
        })
}
