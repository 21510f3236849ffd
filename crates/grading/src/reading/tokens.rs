//! The words and signs that moves are made of.

/// A word or sign. Emphasis, quotation marks and LaTeX's wrappers leave none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
    /// Negative and very large numbers are `u32::MAX`.
    Number(u32),
    /// A lone letter; 0 is A.
    Letter(u8),
    /// Two capitals, as in `AC`.
    Letters(u8, u8),
    /// Left, middle or right, from 0.
    Side(u8),
    Verb,
    Disk,
    Disks,
    All,
    Smallest,
    Largest,
    Peg,
    From,
    To,
    /// `the`, `top`, and others that add nothing inside a move.
    Article,
    /// `then`, `next`, and others that may open a clause.
    Filler,
    /// `is` or `are`, which may bring in an answer as a colon does.
    Is,
    Boxed,
    Word,
    Arrow,
    Dash,
    Colon,
    Comma,
    /// A full stop, semicolon or bar.
    Stop,
    Open,
    Close,
    Ellipsis,
    Other,
}

/// Replaces `tokens` with those of a line up to its comment, and `starts` with where each begins.
pub(super) fn tokenize(line: &str, tokens: &mut Vec<Token>, starts: &mut Vec<usize>) {
    tokens.clear();
    starts.clear();
    let mut at = 0;
    while at < line.len() {
        let rest = &line.as_bytes()[at..];
        let run = |test: fn(&u8) -> bool| rest.iter().take_while(|byte| test(byte)).count();
        let (token, length) = match rest {
            [b' ' | b'\t' | b'*' | b'`' | b'$' | b'"' | b'\'' | b'_' | b'&', ..] => (None, 1),
            [b'0'..=b'9', ..] => {
                let (value, length) = number(rest);
                (Some(Token::Number(value)), length)
            }
            [b'a'..=b'z' | b'A'..=b'Z', ..] => {
                let length = run(u8::is_ascii_alphabetic);
                (Some(word(&rest[..length], rest.get(length))), length)
            }
            [b'\\', name @ ..] => {
                let length = name.iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
                (command(&name[..length]), length + 1)
            }
            [b'#', b'0'..=b'9', ..] => (None, 1),
            [b'#', ..] | [b'/', b'/', ..] => return,
            [b'-', b'0'..=b'9', ..] if at > 0 && b" ,[(".contains(&line.as_bytes()[at - 1]) => {
                (Some(Token::Number(u32::MAX)), 1 + number(&rest[1..]).1)
            }
            [b'-' | b'=' | b'>', ..] => {
                let length = run(|byte| b"-=>".contains(byte));
                let token = match rest[length - 1] {
                    b'>' => Token::Arrow,
                    b'-' => Token::Dash,
                    _ => Token::Colon,
                };
                (Some(token), length)
            }
            [b'.', b'.', ..] => (Some(Token::Ellipsis), run(|&byte| byte == b'.')),
            _ => {
                let sign = line[at..].chars().next().unwrap_or_default();
                (self::sign(sign), sign.len_utf8())
            }
        };
        if let Some(token) = token {
            tokens.push(token);
            starts.push(at);
        }
        at += length;
    }
}

/// The value and length of the digits at the front.
#[inline]
pub(super) fn number(bytes: &[u8]) -> (u32, usize) {
    let digits = bytes.iter().take_while(|byte| byte.is_ascii_digit());
    digits.fold((0, 0), |(value, length): (u32, usize), digit| {
        (value.saturating_mul(10).saturating_add(u32::from(digit - b'0')), length + 1)
    })
}

/// A short word in lower case; longer ones mean nothing to the reader, and come out empty.
#[inline]
pub(super) fn lowered<'a>(word: &[u8], buffer: &'a mut [u8; 16]) -> &'a [u8] {
    let Some(lower) = buffer.get_mut(..word.len()) else { return &[] };
    lower.iter_mut().zip(word).for_each(|(to, from)| *to = from.to_ascii_lowercase());
    lower
}

fn word(word: &[u8], next: Option<&u8>) -> Token {
    let is_numbered = next.is_some_and(u8::is_ascii_digit);
    match lowered(word, &mut [0; 16]) {
        b"d" if is_numbered => Token::Disk,
        b"p" | b"t" if is_numbered => Token::Peg,
        &[letter] => Token::Letter(letter - b'a'),
        b"move" | b"moves" | b"moved" | b"moving" | b"transfer" | b"put" | b"place" | b"take"
        | b"shift" | b"goes" => Token::Verb,
        b"disk" | b"disc" | b"ring" => Token::Disk,
        b"disks" | b"discs" | b"rings" => Token::Disks,
        b"all" => Token::All,
        b"smallest" => Token::Smallest,
        b"largest" | b"biggest" => Token::Largest,
        b"peg" | b"rod" | b"tower" | b"pole" | b"post" | b"stack" | b"pillar" | b"needle" => {
            Token::Peg
        }
        b"from" => Token::From,
        b"to" | b"onto" => Token::To,
        b"left" => Token::Side(0),
        b"middle" | b"center" | b"centre" => Token::Side(1),
        b"right" => Token::Side(2),
        b"the" | b"top" | b"topmost" | b"back" | b"over" | b"directly" | b"number" | b"id" => {
            Token::Article
        }
        b"first" | b"second" | b"third" | b"then" | b"next" | b"now" | b"finally" | b"lastly"
        | b"and" | b"so" | b"we" | b"will" | b"ll" | b"just" | b"simply" | b"again" => {
            Token::Filler
        }
        b"is" | b"are" => Token::Is,
        _ => match *word {
            [a @ b'A'..=b'Z', b @ b'A'..=b'Z'] => Token::Letters(a - b'A', b - b'A'),
            _ => Token::Word,
        },
    }
}

fn command(name: &[u8]) -> Option<Token> {
    match name {
        b"boxed" => Some(Token::Boxed),
        b"to" | b"rightarrow" | b"Rightarrow" | b"longrightarrow" | b"mapsto" => Some(Token::Arrow),
        b"dots" | b"ldots" | b"cdots" | b"vdots" => Some(Token::Ellipsis),
        _ => None,
    }
}

fn sign(sign: char) -> Option<Token> {
    Some(match sign {
        '→' | '⟶' | '⇒' | '➔' | '➜' | '➡' | '↦' => Token::Arrow,
        '–' | '—' => Token::Dash,
        ':' => Token::Colon,
        ',' => Token::Comma,
        '.' | ';' | '|' | '!' => Token::Stop,
        '[' | '(' | '{' => Token::Open,
        ']' | ')' | '}' => Token::Close,
        '…' | '⋮' | '⋯' => Token::Ellipsis,
        '“' | '”' | '‘' | '’' | '\u{fe0f}' | '\u{200b}' => return None,
        _ if sign.is_whitespace() => return None,
        _ => Token::Other,
    })
}
