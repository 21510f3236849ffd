//! Rules as text: a preset's name, or a list of arcs.

use hanoigraph_puzzle::{Error, Peg, Preset, Result, Rules};

use crate::{Notation, quoted};

impl Notation {
    /// Reads `complete`, `linear`, `cyclic`, `star`, or arcs such as `1>2,2>3,3>1`.
    pub fn read_rules(&self, text: &str, pegs: usize) -> Result<Rules> {
        Rules::complete(pegs)?;
        let text = text.trim();
        if let Some(preset) = Preset::ALL.into_iter().find(|p| text.eq_ignore_ascii_case(p.name()))
        {
            return Rules::preset(preset, pegs);
        }
        let arcs = text.strip_suffix(',').unwrap_or(text).split(',');
        Rules::custom(pegs, arcs.map(|arc| self.read_arc(arc, pegs)).collect::<Result<Vec<_>>>()?)
    }

    fn read_arc(&self, text: &str, pegs: usize) -> Result<(Peg, Peg)> {
        let Some((from, to)) = text.split_once("->").or_else(|| text.split_once('>')) else {
            return Err(Error::input(format!(
                "{} is neither a preset nor an arc; use complete, linear, cyclic, star, \
                 or arcs in quotes such as '1>2,2>3,3>1'",
                quoted(text)
            )));
        };
        let place = format!("in the arc {}", quoted(text.trim()));
        let peg = |name: &str| self.read_peg(name, pegs).map_err(|error| error.at(&place));
        let arc = (peg(from)?, peg(to)?);
        if arc.0 == arc.1 {
            return Err(Error::input("a move must change pegs; leave this arc out").at(place));
        }
        Ok(arc)
    }

    /// The preset's name if the rules have one, and otherwise their arcs.
    pub fn rules(&self, rules: &Rules) -> String {
        if let Some(preset) = rules.as_preset() {
            return preset.name().to_owned();
        }
        let arc = |(from, to): (Peg, Peg)| format!("{}>{}", self.peg(from), self.peg(to));
        rules.arcs().map(arc).collect::<Vec<_>>().join(",")
    }
}
