//! Pictures of a game graph.

mod flat;
pub mod labels;
pub mod look;
pub mod overlay;
pub mod plane;
pub mod solid;

use hanoigraph_puzzle::{Result, Rules, checked_disks};

use self::look::Look;
use self::overlay::Overlay;
use crate::page::Figure;
use crate::{Labels, MAX_DRAWN, Network, Options};

/// A three-peg graph of up to this many disks is drawn in full at any size.
const ALWAYS_WHOLE: usize = 10;

pub fn figure(
    rules: &Rules,
    disks: usize,
    overlay: &Overlay,
    width: f32,
    options: &Options,
) -> Result<Figure> {
    let disks =
        if *overlay == Overlay::default() { visible(rules, disks, width, options)? } else { disks };
    check_labels(rules, disks, options)?;
    Ok(flat::draw(Look::new(rules, disks, overlay, options)?, width, options))
}

/// The number of disks that make a difference to a picture of this width.
///
/// On two or three pegs each further disk halves the edges. Once they would be shorter than a pixel, the
/// graph looks like that of its largest disks alone, and so does the tour.
pub fn visible(rules: &Rules, disks: usize, width: f32, options: &Options) -> Result<usize> {
    checked_disks(disks as u64)?;
    check_labels(rules, disks, options)?;
    if rules.pegs() > 3 || disks <= ALWAYS_WHOLE {
        return Ok(disks);
    }
    let finest = (width.log2() as usize).max(8);
    Ok(disks.min(finest).min(Network::most_disks(rules, MAX_DRAWN)))
}

fn check_labels(rules: &Rules, disks: usize, options: &Options) -> Result<()> {
    match options.labels {
        Labels::Auto | Labels::None => Ok(()),
        _ => Network::check(rules, disks, labels::MAX_LABELLED, "to label"),
    }
}
