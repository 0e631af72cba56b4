//! The text at each concept.

use super::graph::Graph;
use super::label::{Labels, Sizes};
use super::members::Members;
use super::text::Paragraph;

/// With more objects than this, their names crowd out the order.
const MOST_NAMED_OBJECTS: usize = 60;
/// A longer list ends in a count of what is left out.
const MOST_LINES: usize = 40;
/// Lists are cut shorter until they have this many letters in all, a line counting as 20 more.
/// That and the shapes of a thousand concepts fill TeX's memory.
const MOST_LETTERS: usize = 250_000;

#[derive(Clone, Debug)]
pub(super) struct Caption {
    pub(super) labels: Labels,
    pub(super) attributes: Paragraph,
    /// Their names, or their count.
    pub(super) objects: Paragraph,
}

/// Names where each object can stand at its own concept, and counts in an iceberg or a crowd.
///
/// If an iceberg lacks the concept of an object, then the object's lowest concept there lacks one
/// of its attributes. Either no concept shows that attribute, or the object has a second lowest
/// concept below the attribute. So these two signs find every such iceberg.
pub(super) fn default_labels(members: &Members, graph: &Graph) -> Labels {
    let Some(&Some(Sizes {
        all_objects,
        all_attributes,
        ..
    })) = members.sizes.first()
    else {
        return Labels::Reduced;
    };
    let named = |concept| members.objects.of(concept, &graph.below[concept]).len();
    if all_objects > MOST_NAMED_OBJECTS
        || members.attributes.all.len() < all_attributes
        || (0..graph.len()).map(named).sum::<usize>() > members.objects.all.len()
    {
        return Labels::Counts;
    }
    Labels::Reduced
}

pub(super) fn captions(members: &Members, graph: &Graph, labels: Labels) -> Vec<Caption> {
    let mut most_lines = match labels {
        // Counts are for an overview, so the more concepts there are, the less room each has.
        Labels::Counts => (200 / graph.len().max(1)).clamp(1, 10),
        Labels::Reduced | Labels::Full => MOST_LINES,
    };
    loop {
        let captions = captions_within(members, graph, labels, most_lines);
        let lines = captions.iter().flat_map(|caption| {
            caption
                .attributes
                .lines
                .iter()
                .chain(&caption.objects.lines)
        });
        if most_lines == 1 || lines.map(|line| line.len() + 20).sum::<usize>() <= MOST_LETTERS {
            return captions;
        }
        most_lines /= 2;
    }
}

fn captions_within(
    members: &Members,
    graph: &Graph,
    labels: Labels,
    most_lines: usize,
) -> Vec<Caption> {
    let width = match labels {
        Labels::Reduced => 110.0,
        Labels::Full => 170.0,
        Labels::Counts => 80.0,
    };
    let caption = |concept: usize| {
        let (above, below): (&[usize], &[usize]) = match labels {
            Labels::Full => (&[], &[]),
            Labels::Reduced | Labels::Counts => (&graph.above[concept], &graph.below[concept]),
        };
        let list = |names: &[&str]| Paragraph::list(names, width, most_lines);
        Caption {
            labels,
            attributes: list(&members.attributes.of(concept, above)),
            objects: match labels {
                Labels::Counts => list(&[&count(members, concept)]),
                Labels::Reduced | Labels::Full => list(&members.objects.of(concept, below)),
            },
        }
    };
    (0..graph.len()).map(caption).collect()
}

/// How to read counts, whose whole the picture need not show.
pub(super) fn legend(members: &Members, labels: Labels) -> Option<String> {
    let sizes = (*members.sizes.first()?).filter(|_| labels == Labels::Counts)?;
    Some(format!(
        "An attribute holds for every concept below it. The numbers say how many of the {} objects a concept has.",
        sizes.all_objects
    ))
}

/// As in `577 (65%)`. Rounding never turns a few into none, or most into all.
fn count(members: &Members, concept: usize) -> String {
    let Some(Sizes {
        count, all_objects, ..
    }) = members.sizes[concept]
    else {
        return members.objects.sets[concept].count_ones(..).to_string();
    };
    let percent = 100.0 * count / all_objects.max(1) as f64;
    let share = match percent {
        _ if percent > 0.0 && percent < 1.0 => "<1".to_owned(),
        _ if percent > 99.0 && percent < 100.0 => ">99".to_owned(),
        _ => percent.round().to_string(),
    };
    // The support of a graded concept is a sum of degrees.
    format!("{} ({share}%)", (count * 100.0).round() / 100.0)
}
