use proptest::collection::vec;
use proptest::prelude::*;

use super::geometry::{Point, Rectangle};
use super::scene::{Node, RADIUS};
use super::*;
use crate::{Context, Miner};

fn diagram(context: &Context, labels: Labels) -> Diagram {
    let lattice = Miner::new().lattice(context).unwrap();
    Drawer::new()
        .labels(labels)
        .draw(&lattice, Label::from)
        .unwrap()
}

fn contexts() -> impl Strategy<Value = Context> {
    let rows = vec(("[a-zW ]{1,24}", vec(0..5_usize, 0..5)), 0..7);
    (rows, vec("[a-z]{1,12}", 5)).prop_map(|(rows, attributes)| {
        let (objects, rows): (Vec<_>, Vec<_>) = rows.into_iter().unzip();
        Context::new(objects, attributes, rows).unwrap()
    })
}

fn outline(node: &Node) -> Rectangle {
    let top = Point {
        y: node.centre.y - RADIUS,
        ..node.centre
    };
    node.frame
        .unwrap_or(Rectangle::hanging_from(top, 2.0 * RADIUS, 2.0 * RADIUS))
}

fn overlap(a: Rectangle, b: Rectangle) -> bool {
    a.left < b.right() && b.left < a.right() && a.top < b.bottom() && b.top < a.bottom()
}

/// Points along an edge, a pixel apart or less.
fn points(corners: &[Point]) -> impl Iterator<Item = Point> {
    corners.windows(2).flat_map(|ends| {
        let (dx, dy) = (ends[1].x - ends[0].x, ends[1].y - ends[0].y);
        let steps = dx.hypot(dy).ceil();
        (1..steps as u32)
            .map(move |step| f64::from(step) / steps)
            .map(move |t| Point {
                x: ends[0].x + t * dx,
                y: ends[0].y + t * dy,
            })
    })
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(48))]

    #[test]
    fn nothing_overlaps(context in contexts(), full: bool) {
        let Diagram { scene, covers } = diagram(&context, if full { Labels::Full } else { Labels::Reduced });
        let areas_of = |node: &Node| node.plates().map(|plate| plate.area).chain([outline(node)]).collect::<Vec<_>>();
        let areas: Vec<_> = scene.nodes.iter().map(areas_of).collect();
        for (index, own) in areas.iter().enumerate() {
            for area in own {
                prop_assert!(area.left >= 0.0 && area.top >= 0.0 && area.right() <= scene.width && area.bottom() <= scene.height);
                prop_assert!(!areas[..index].iter().flatten().any(|other| overlap(*area, *other)));
            }
        }
        for (corners, (lower, upper)) in scene.edges.iter().zip(covers) {
            prop_assert!(corners.is_sorted_by(|a, b| a.y < b.y));
            prop_assert_eq!([corners[0].x, corners[corners.len() - 1].x], [upper, lower].map(|end| scene.nodes[end].centre.x));
            let others: Vec<_> = (0..areas.len()).filter(|node| ![lower, upper].contains(node)).map(|node| outline(&scene.nodes[node])).collect();
            for point in points(corners) {
                prop_assert!(!others.iter().any(|other| overlap(*other, Rectangle::hanging_from(point, 0.0, 0.0))));
            }
        }
    }

    #[test]
    fn reduced_labels_name_everything_once(context in contexts()) {
        let lattice = Miner::new().lattice(&context).unwrap();
        let (mut attributes, mut objects) = (0, 0);
        for concept in 0..lattice.concept_count() {
            let label = Labels::Reduced.of(&lattice, concept, Label::from).unwrap();
            prop_assert!(label.attributes.iter().all(|(attribute, _)| lattice.attribute_concept(*attribute) == Ok(concept)));
            prop_assert!(label.objects.iter().all(|(object, _)| lattice.object_concept(*object) == Ok(concept)));
            (attributes, objects) = (attributes + label.attributes.len(), objects + label.objects.len());
        }
        prop_assert_eq!((attributes, objects), (context.attribute_count(), context.object_count()));
    }
}

#[test]
fn a_planar_order_has_no_crossings() {
    // The intervals of 0..6, with their ends in a scrambled order, form a triangular grid.
    let scrambled = [3, 0, 5, 1, 4, 2];
    let rows = scrambled.map(|x| {
        (0..12).filter(move |&m| {
            if m < 6 {
                x <= scrambled[m]
            } else {
                x >= scrambled[m - 6]
            }
        })
    });
    let edges = diagram(&Context::from_rows(12, rows).unwrap(), Labels::Reduced)
        .scene
        .edges;
    let steps: Vec<&[Point]> = edges
        .iter()
        .flat_map(|corners| corners.windows(2))
        .collect();
    let cross =
        |a: &[Point], b: &[Point]| a[0].y == b[0].y && (a[0].x - b[0].x) * (a[1].x - b[1].x) < 0.0;
    assert_eq!(steps.len(), 36);
    assert!(!steps.iter().any(|a| steps.iter().any(|b| cross(a, b))));
}

#[test]
fn names_stay_text() {
    let context = Context::new(["<b>\"&\\\u{7}"], ["5% {$x_1}|"], [[0]]).unwrap();
    let diagram = diagram(&context, Labels::Full);
    assert!(diagram.to_svg().contains("&lt;b&gt;\"&amp;\\ "));
    assert!(
        diagram
            .to_dot()
            .contains(r#"{5% \{$x_1\}\||\<b\>\"&amp;\\ }"#)
    );
    let tikz = diagram.to_tikz();
    assert!(tikz.contains(r"{5\% \{\$x\_1\}|}") && tikz.contains(r#"<{}b>{}"\&\textbackslash{}"#));
}

#[test]
fn an_empty_order_is_an_empty_picture() {
    let nothing = Poset::<()>::new(Vec::new(), []).unwrap();
    let diagram = Drawer::new().draw(&nothing, |()| Label::default()).unwrap();
    assert!(
        diagram.scene.nodes.is_empty() && diagram.scene.height > 0.0 && diagram.scene.width > 0.0
    );
}

#[test]
fn too_many_concepts_are_refused() {
    let three = Poset::new(vec![(); 3], []).unwrap();
    let refusal = Drawer::new().limit(2).draw(&three, |()| Label::default());
    assert!(matches!(refusal, Err(Error::Limit { limit: 2, .. })));
}
