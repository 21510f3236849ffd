//! What stands before a line's content: indentation, bullets and numbering.

use super::tokens::number;

/// The left edge of a line.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Margin {
    /// The indentation and the first mark, which lines of one list share. A line that is bold
    /// from end to end has the mark `B`.
    pub(super) shape: (usize, u8),
    /// The line's number in its list.
    pub(super) number: Option<u32>,
    /// For `3 …`, `3: …` and `3 : …`, in which the number may be the disk's: whether it is the last.
    pub(super) colon_is_spaced: Option<bool>,
}

impl Margin {
    /// Splits a line into its margin and the rest, which is trimmed.
    #[inline(always)]
    pub(super) fn of(line: &str) -> (Self, &str) {
        let mut rest = line.trim_ascii_start();
        let mut margin = Self { shape: (line.len() - rest.len(), 0), ..Self::default() };
        loop {
            let (mark, length) = match rest.as_bytes() {
                [b'*', b'*', ..] if margin.shape.1 == 0 && is_bold(rest) => (b'B', 2),
                [mark @ (b'-' | b'+' | b'>'), b' ' | b'\t', ..] | [mark @ b'*', ..] => (*mark, 1),
                bytes @ [b'#', b'#', ..] => {
                    (b'#', bytes.iter().take_while(|&&b| b == b'#').count())
                }
                [0xe2, 0x80, 0xa2, ..] => (b'-', '•'.len_utf8()),
                bytes => match margin.number.is_none().then(|| margin.read_number(bytes)) {
                    Some(Some(length)) => (b'1', length),
                    _ => return (margin, rest.trim_ascii_end()),
                },
            };
            if margin.shape.1 == 0 {
                margin.shape.1 = mark;
            }
            rest = rest[length..].trim_ascii_start();
        }
    }

    /// Takes `3.`, `3)`, `(3)`, `[3]`, `#3`, `3:`, `Step 3:` or `Move 3/7:`, and gives its length.
    #[inline(always)]
    fn read_number(&mut self, bytes: &[u8]) -> Option<usize> {
        let is_label = |word: &[u8]| {
            [b"step", b"move", b"turn"].iter().any(|label| word.eq_ignore_ascii_case(*label))
        };
        let label = match bytes {
            [b'0'..=b'9', ..] => 0,
            [b'(' | b'[' | b'#', b'0'..=b'9', ..] => 1,
            [word @ .., _]
                if word.len() > 4
                    && matches!(bytes[4..], [b' ', b'0'..=b'9' | b'#', ..] | [b'0'..=b'9', ..])
                    && is_label(&word[..4]) =>
            {
                4 + bytes[4..].iter().take_while(|byte| b" #".contains(byte)).count()
            }
            _ => return None,
        };
        let (value, digits) = number(&bytes[label..]);
        let end = match bytes[label + digits..] {
            _ if digits == 0 => return None,
            [b'.', b'0'..=b'9' | b'.', ..] => return None,
            [b']', b' ', next, ..] if bytes[0] == b'[' && next.is_ascii_alphabetic() => 1,
            _ if bytes[0] == b'[' => return None,
            [b'.' | b')' | b':', ..] => 1,
            [b' ', b':', ..] => 2,
            [b'*', b'*', b':', ..] | [b' ', b'-', b' ', ..] if label > 1 => 3,
            [b'/', ref total @ ..] if label > 1 && total.get(number(total).1) == Some(&b':') => {
                number(total).1 + 2
            }
            [b' ', ..] if bytes[0] == b'#' => 1,
            [b' ' | b'\t', ref rest @ ..] if label == 0 && opens_arrow(rest) => 1,
            _ => return None,
        };
        let length = label + digits + end;
        self.number = Some(value);
        self.colon_is_spaced =
            (label == 0 && b": \t".contains(&bytes[length - 1])).then_some(end == 2);
        Some(length)
    }

    /// Whether the line is set as a heading.
    pub(super) fn is_heading(&self) -> bool {
        self.shape.1 == b'#'
    }
}

fn is_bold(line: &str) -> bool {
    line[2..].split_once("**").is_some_and(|(_, after)| matches!(after.trim_end(), "" | ":"))
}

/// Whether the text begins as `A -> C` does.
fn opens_arrow(text: &[u8]) -> bool {
    let [b'A'..=b'Z', rest @ ..] = text else { return false };
    ["->", "→"].iter().any(|arrow| rest.trim_ascii_start().starts_with(arrow.as_bytes()))
}
