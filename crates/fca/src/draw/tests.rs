use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rstest::rstest;

use super::geometry::{Point, Rectangle, Segment};
use super::scene::{Edge, Role, Scene};
use super::*;
use crate::{Concept, Context, Miner};

fn draw(drawer: Drawer, context: &Context) -> Diagram {
    drawer
        .draw(&Miner::new().lattice(context).unwrap(), Label::from)
        .unwrap()
}

fn contexts() -> impl Strategy<Value = Context> {
    let rows = vec(("[a-zW ]{1,24}", vec(0..5_usize, 0..5)), 0..6);
    (rows, vec("[a-z]{1,12}", 5)).prop_map(|(rows, attributes)| {
        let (objects, rows): (Vec<_>, Vec<_>) = rows.into_iter().unzip();
        Context::new(objects, attributes, rows).unwrap()
    })
}

/// The concepts that `keep` picks by its bits, in the order of their extents.
fn selection(context: &Context, keep: u32) -> Poset<Concept> {
    let all = Miner::new()
        .collect(context)
        .unwrap()
        .into_iter()
        .enumerate();
    let kept = Vec::from_iter(
        all.filter(|(at, _)| keep >> at & 1 == 1)
            .map(|(_, concept)| concept),
    );
    let is_below = |a: usize, b: usize| {
        a != b
            && kept[a]
                .extent()
                .into_iter()
                .all(|g| kept[b].extent().into_iter().any(|h| g == h))
    };
    let pairs = (0..kept.len()).flat_map(|a| (0..kept.len()).map(move |b| (a, b)));
    let covers = pairs.filter(|&(a, b)| {
        is_below(a, b) && !(0..kept.len()).any(|c| is_below(a, c) && is_below(c, b))
    });
    Poset::new(kept.clone(), covers).unwrap()
}

/// The lines of each plate in `role`.
fn texts(diagram: &Diagram, role: Role) -> Vec<String> {
    let plates = diagram.scene.nodes.iter().flat_map(|node| &node.plates);
    plates
        .filter(|plate| plate.role == role)
        .map(|plate| plate.text.lines.join(" "))
        .collect()
}

/// Points along a segment, two pixels apart or less.
fn points(Segment { from, to }: Segment) -> impl Iterator<Item = Point> {
    let (step, count) = (to - from, ((to - from).length() / 2.0).ceil());
    let along = (1..count as u32).map(move |at| f64::from(at) / count);
    along.map(move |t| from + Point::new(t * step.x, t * step.y))
}

/// All that a diagram promises, checked point by point.
fn assert_tidy<C>(diagram: &Diagram, poset: &Poset<C>, edges_are_clear: bool) {
    let sheet = diagram.sheet();
    let Scene { nodes, edges } = &sheet.scene;
    let areas = Vec::from_iter(
        nodes
            .iter()
            .map(|node| Vec::from_iter(node.text_areas().chain([node.outline()]))),
    );
    for (index, own) in areas.iter().enumerate() {
        for area in own {
            assert!(area.left >= 0.0 && area.top >= sheet.title.height());
            assert!(area.right <= sheet.width && area.bottom <= sheet.legend_top);
            assert!(
                !areas[..index]
                    .iter()
                    .flatten()
                    .any(|other| area.overlaps(*other))
            );
        }
    }
    let mut covers = Vec::from_iter(edges.iter().map(|edge| (edge.lower, edge.upper)));
    covers.sort_unstable();
    assert!(covers.into_iter().eq(poset.covers()));
    for edge @ Edge {
        lower,
        upper,
        corners,
    } in edges
    {
        assert!(corners.is_sorted_by(|a, b| a.y < b.y));
        assert!((corners[0] - nodes[*upper].ports()[1]).length() < 1e-6);
        assert!((corners[corners.len() - 1] - nodes[*lower].ports()[0]).length() < 1e-6);
        let others = (0..nodes.len()).filter(|at| edges_are_clear && ![lower, upper].contains(&at));
        let others = Vec::from_iter(others.map(|at| nodes[at].outline()));
        for point in edge.segments().flat_map(points) {
            assert!(
                !others
                    .iter()
                    .any(|other| other.overlaps(Rectangle::around(point, 0.0, 0.0)))
            );
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn nothing_overlaps(
        context in contexts(),
        keep in prop_oneof![Just(u32::MAX), any::<u32>()],
        labels in prop::sample::select(&[Labels::Reduced, Labels::Full, Labels::Counts]),
        layout in prop::sample::select(&[None, Some(Layout::Additive), Some(Layout::Layered)]),
    ) {
        let poset = selection(&context, keep);
        let diagram = Drawer::new().labels(labels).layout(layout).draw(&poset, Label::from).unwrap();
        assert_tidy(&diagram.title("A title"), &poset, layout != Some(Layout::Additive));
    }

    #[test]
    fn reduced_labels_name_everything_at_its_own_concept(context in contexts()) {
        let lattice = Miner::new().lattice(&context).unwrap();
        let diagram = Drawer::new().layout(Layout::Layered).draw(&lattice, Label::from).unwrap();
        for (concept, node) in diagram.scene.nodes.iter().enumerate() {
            let attributes = (0..5).filter(|&at| lattice.attribute_concept(at) == Ok(concept));
            let objects = (0..context.object_count()).filter(|&at| lattice.object_concept(at) == Ok(concept));
            let expected = [
                Vec::from_iter(attributes.map(|at| &*context.attributes()[at])),
                Vec::from_iter(objects.map(|at| &*context.objects()[at])),
            ];
            let expected = expected.iter().filter(|names| !names.is_empty()).map(|names| names.join(", "));
            prop_assert!(node.plates.iter().map(|plate| plate.text.lines.join(" ")).eq(expected));
        }
    }

    #[test]
    fn an_iceberg_shows_counts_unless_every_name_has_its_own_concept(context in contexts(), floor in 0..4_usize) {
        let iceberg = Miner::new().min_support(floor).iceberg(&context).unwrap();
        let diagram = Drawer::new().layout(Layout::Layered).draw(&iceberg, Label::from).unwrap();
        let support = |attributes: Vec<usize>| context.extent_of(attributes).unwrap().len();
        let lacks_an_object = (0..context.object_count()).any(|at| support(context.intent_of([at]).unwrap()) < floor);
        let lacks_an_attribute = (0..5).any(|at| support(vec![at]) < floor);
        let has_counts = (lacks_an_object || lacks_an_attribute) && iceberg.concept_count() > 0;
        prop_assert_eq!(diagram.labels() == Labels::Counts, has_counts);
    }
}

/// The different steps of the edges, but for those that end at `skipped`.
fn steps(diagram: &Diagram, skipped: Option<usize>) -> Vec<(i64, i64)> {
    let edges = diagram
        .scene
        .edges
        .iter()
        .filter(|edge| Some(edge.lower) != skipped);
    let steps = edges
        .flat_map(Edge::segments)
        .map(|segment| segment.to - segment.from);
    let mut steps =
        Vec::from_iter(steps.map(|step| (step.x.round() as i64, step.y.round() as i64)));
    steps.sort_unstable();
    steps.dedup();
    steps
}

#[rstest]
fn a_cube_has_one_step_for_each_dimension(#[values(3, 4)] dimensions: usize) {
    let rows = (0..dimensions).map(|g| (0..dimensions).filter(move |&m| m != g));
    let diagram = draw(
        Drawer::new(),
        &Context::from_rows(dimensions, rows).unwrap(),
    );
    assert_eq!(steps(&diagram, None).len(), dimensions);
}

#[test]
fn a_product_of_three_questions_has_three_mirrored_pairs_of_steps() {
    let rows = (0..8_usize)
        .map(|answers| (0..3).map(move |question| 2 * question + (answers >> question & 1)));
    let diagram = draw(Drawer::new(), &Context::from_rows(6, rows).unwrap());
    let steps = steps(&diagram, Some(27));
    assert_eq!((diagram.layout(), steps.len()), (Layout::Additive, 6));
    assert!(steps.iter().all(|&(x, y)| steps.contains(&(-x, y))));
}

#[test]
fn a_planar_order_has_no_crossings_in_layers() {
    // The intervals of 0..6, with their ends in a scrambled order, form a triangular grid.
    let scrambled = [3, 0, 5, 1, 4, 2];
    let has = move |x, m: usize| {
        if m < 6 {
            x <= scrambled[m]
        } else {
            x >= scrambled[m - 6]
        }
    };
    let rows = scrambled.map(|x| (0..12).filter(move |&m| has(x, m)));
    let diagram = draw(
        Drawer::new().layout(Layout::Layered),
        &Context::from_rows(12, rows).unwrap(),
    );
    let segments = Vec::from_iter(diagram.scene.edges.iter().flat_map(Edge::segments));
    assert_eq!(segments.len(), 36);
    assert!(
        !segments
            .iter()
            .any(|a| segments.iter().any(|b| a.crosses(*b)))
    );
}

#[rstest]
#[case::a_wide_tree(|at| Some(at / 40))]
#[case::no_covers(|_| None)]
fn a_wide_order_is_folded_to_the_shape_of_a_page(#[case] upper: fn(usize) -> Option<usize>) {
    let covers = (1..120).filter_map(|at| Some((at, upper(at)?)));
    let poset = Poset::new(Vec::from_iter(0..120), covers).unwrap();
    let label = |&at: &usize| Label::new(vec![(at, format!("role {at}").into())], Vec::new());
    let diagram = Drawer::new().draw(&poset, label).unwrap();
    assert_tidy(&diagram, &poset, true);
    let bounds = diagram.scene.bounds();
    assert!((0.5..2.5).contains(&(bounds.width() / bounds.height())));
}

#[test]
fn many_objects_are_counted_and_no_share_rounds_to_none_or_all() {
    let rows = (0..300).map(|g| 0..[1, 100, 299].iter().filter(|&&end| g < end).count());
    let diagram = draw(Drawer::new(), &Context::from_rows(3, rows).unwrap());
    assert_eq!(
        texts(&diagram, Role::Count),
        ["300 (100%)", "299 (>99%)", "100 (33%)", "1 (<1%)"]
    );
    assert!(diagram.to_svg().contains("300 objects"));
}

#[test]
fn a_long_list_ends_in_a_count_and_a_long_name_is_broken() {
    let objects = (0..100).map(|at| format!("an object with a long name, {at}"));
    let context = Context::new(objects, ["w".repeat(100_000)], vec![[0]; 100]).unwrap();
    let diagram = draw(Drawer::new().labels(Labels::Reduced), &context);
    assert!(texts(&diagram, Role::Objects)[0].ends_with("39, and 60 more"));
    assert!(texts(&diagram, Role::Attributes)[0].ends_with("w…"));
    assert!(diagram.scene.bounds().width() < 600.0);
}

#[test]
fn names_stay_text() {
    let context = Context::new(["</script>\"&\\\u{7}"], ["5% {$x_1}|"], [[0]]).unwrap();
    let diagram = draw(Drawer::new().labels(Labels::Full), &context).title("<i>\"{svg}");
    assert!(diagram.to_svg().contains("&lt;/script&gt;\"&amp;\\ "));
    let dot = diagram.to_dot();
    assert!(
        dot.contains(r#"{5% \{$x_1\}\||\</script\>\"&amp;\\ }"#)
            && dot.contains(r#""<i>\"{svg}\l""#)
    );
    let html = diagram.to_html();
    assert!(
        html.contains(r#"["\u003c/script>\"&\\ "]"#)
            && html.contains("<title>&lt;i&gt;\"{svg}</title>")
    );
    assert_eq!(html.matches("</script>").count(), 2);
}

#[rstest]
#[case("5% x_1 \\par", r"5\% x\_1 \textbackslash{}par")]
#[case("a,,b -- !`", r"a,\kern0pt,b -\kern0pt- !\kern0pt\textasciigrave{}")]
#[case("Gro\u{308}ße µg/m³ ≤ π", r"Größe µg/m³ $\leq$ $\pi$")]
#[case("ệ 中", r"\either{ệ}{\d{\^{e}}} \either{中}{\numbered{4E}{2D}}")]
fn tex_prints_a_name_as_it_is(#[case] name: &str, #[case] spelled: &str) {
    let tex = draw(Drawer::new(), &Context::new([name], ["a"], [[0]]).unwrap()).to_tikz();
    assert!(tex.contains(&format!(r"\centerline{{{spelled}}}")), "{tex}");
    assert_eq!(tex.contains(r"\def\either"), spelled.contains(r"\either"));
}

#[test]
fn no_coordinate_is_too_large_for_tex() {
    let chain = Poset::new(vec![(); 600], (1..600).map(|at| (at, at - 1))).unwrap();
    let diagram = Drawer::new().draw(&chain, |()| Label::default()).unwrap();
    assert!(diagram.scene.bounds().height() > 30_000.0);
    let tex = diagram.to_tikz();
    let largest = tex
        .split(['(', ',', ')'])
        .filter_map(|text| text.parse().ok())
        .fold(0.0, f64::max);
    assert_eq!(largest, 8_000.0);
}

#[test]
fn an_empty_order_is_an_empty_picture() {
    let nothing = Poset::<()>::new(Vec::new(), []).unwrap();
    let sheet = Drawer::new()
        .draw(&nothing, |()| Label::default())
        .unwrap()
        .sheet();
    assert!(sheet.scene.nodes.is_empty() && sheet.height > 0.0 && sheet.width > 0.0);
}

#[test]
fn too_many_concepts_or_covers_are_refused() {
    let dense = Poset::new(vec![(); 100], (0..2_500).map(|at| (at / 50, 50 + at % 50))).unwrap();
    let refusal = Drawer::new().limit(100).draw(&dense, |()| Label::default());
    assert!(matches!(refusal, Err(Error::Limit { limit: 2_000, .. })));
    let three = Poset::new(vec![(); 3], []).unwrap();
    let refusal = Drawer::new().limit(2).draw(&three, |()| Label::default());
    assert!(matches!(refusal, Err(Error::Limit { limit: 2, .. })));
}
