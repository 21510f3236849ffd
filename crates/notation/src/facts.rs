//! States as facts about what each disk rests on: `(on d2 peg1) (on d1 d2)` or `on0(5,1). on0(6,5).`

use hanoigraph_puzzle::{Error, Peg, Result, checked_disks};

use crate::{Facts, Form, Names, Resting, quoted};

fn names(form: Form, pegs: usize, disks: usize) -> Names {
    if form == Form::Asp { Names::numbered(pegs, disks) } else { Names::classical(pegs, disks) }
}

/// Reads one fact for each disk.
pub(crate) fn read(text: &str, form: Form, pegs: usize) -> Result<Vec<Option<Peg>>> {
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let words: Vec<&str> = words.collect();
    let (facts, rest) = words.as_chunks::<3>();
    let is_on = |word: &str| ["on", "on0", "ongoal"].iter().any(|on| word.eq_ignore_ascii_case(on));
    if !rest.is_empty() || !facts.iter().all(|fact| is_on(fact[0])) {
        let example =
            if form == Form::Asp { "on0(5,1). on0(6,5)." } else { "(on d2 peg1) (on d1 d2)" };
        return Err(Error::input(format!("write one fact for each disk, as in {example}")));
    }
    let disks = checked_disks(facts.len() as u64)?;
    let names = names(form, pegs, disks);
    let object = |name: &str| {
        names.object(name).ok_or_else(|| {
            Error::input(format!("{} is none of {pegs} pegs and {disks} disks; give a fact for each disk, or set --pegs", quoted(name)))
        })
    };
    let mut resting = Resting::new(&names, pegs, disks);
    for [_, upper, lower] in facts {
        resting.put(object(upper)?, object(lower)?)?;
    }
    Ok(resting.state()?.iter().copied().map(Some).collect())
}

pub(crate) fn write(state: &[Peg], form: Form, pegs: usize, out: &mut String) {
    let names = names(form, pegs, state.len());
    let [open, between, close] =
        if form == Form::Asp { ["on0(", ",", ")."] } else { ["(on ", " ", ")"] };
    for (at, (upper, lower)) in Facts::of(state, pegs).on.into_iter().enumerate() {
        out.extend([
            if at > 0 { " " } else { "" },
            open,
            names.name(upper),
            between,
            names.name(lower),
            close,
        ]);
    }
}
