//! `interval` and `recommend`.

use rstest::rstest;
use serde_json::{Value, json};

use crate::sandbox::Sandbox;

const REGIONAL: &str =
    "recommend products.csv --decisions e,f --losses 0,9,15,17,2,0 --rule regional";
const BAYES: &str = "recommend fungi.csv --scale --losses 0,9,15,17,2,0";

fn sandbox() -> Sandbox {
    let mut products = "product,a,b,c,d,e,f\n".to_owned();
    let rows = "acdf bdef ef cf cef af acef acef acef acd".split(' ');
    for (number, row) in (1..).zip(rows) {
        let cells =
            ['a', 'b', 'c', 'd', 'e', 'f'].map(|name| if row.contains(name) { "X" } else { "" });
        products += &format!("{number},{}\n", cells.join(","));
    }
    let fungi = [
        ("class,odor,cap,ring\n", 1),
        ("p,foul,red,yes\n", 12),
        ("p,none,grooved,no\n", 4),
        ("e,none,red,yes\n", 30),
        ("p,none,red,no\n", 2),
        ("e,almond,grooved,no\n", 20),
    ];
    let fungi: String = fungi.map(|(row, copies)| row.repeat(copies)).concat();
    Sandbox::new()
        .with("products.csv", products)
        .with("fungi.csv", fungi)
}

fn decision<'a>(answer: &'a Value, attribute: &str) -> &'a Value {
    let mut decisions = answer["decisions"].as_array().unwrap().iter();
    decisions.find(|one| one["attribute"] == attribute).unwrap()
}

#[rstest]
#[case("3/6", "a", [[0.0, 5.5, 0.0], [0.0, 7.6, 0.0]])]
#[case("3/6", "a,c", [[0.0, 4.33, 7.5], [0.0, 7.25, 15.0]])]
#[case("4/6", "a", [[0.0, 0.0, 6.43], [0.0, 0.0, 12.0]])]
#[case("4/6", "a,c", [[0.0, 4.33, 7.5], [0.0, 7.25, 15.0]])]
#[case("5/6", "a", [[0.0, 0.0, 6.43], [0.0, 0.0, 12.0]])]
#[case("1", "A,C", [[0.0, 0.0, 6.43], [0.0, 0.0, 12.5]])]
fn the_regional_rule_gives_the_fitted_losses(
    #[case] alpha: &str,
    #[case] has: &str,
    #[case] expected: [[f64; 3]; 2],
) {
    let answer = sandbox().json(&format!("{REGIONAL} --has {has} --alpha {alpha}"));
    for (consumer, expected) in ["e", "f"].into_iter().zip(expected) {
        let found = decision(&answer, consumer);
        for (action, loss) in ["accept", "defer", "reject"].into_iter().zip(expected) {
            assert!((found["losses"][action].as_f64().unwrap() - loss).abs() < 0.005);
        }
        assert_eq!(
            found["redundant"],
            (alpha, has, consumer) == ("5/6", "a", "e")
        );
    }
}

#[rstest]
#[case("a", 2.0 / 3.0, 2)]
#[case("a,c", 0.5, 1)]
fn the_search_stops_at_the_first_clear_decision(
    #[case] has: &str,
    #[case] alpha: f64,
    #[case] steps: usize,
) {
    let answer = sandbox().json(&format!("{REGIONAL} --has {has}"));
    assert_eq!(
        (&answer["alpha"], &answer["decisions"][0]["attribute"]),
        (&json!(alpha), &json!("f"))
    );
    assert_eq!(answer["trace"].as_array().unwrap().len(), steps);
}

#[rstest]
#[case("50%", "56\n", "14\n")]
#[case("2/3", "50\n", "15\n")]
#[case("5/6", "16\n", "4\n")]
#[case("1", "16\n", "4\n")]
fn concepts_are_counted(#[case] alpha: &str, #[case] all: &str, #[case] deciding: &str) {
    let (sandbox, command) = (
        sandbox(),
        format!("interval products.csv --count --alpha {alpha}"),
    );
    assert_eq!(sandbox.run(&command).ok(), all);
    assert_eq!(
        sandbox
            .run(&format!("{command} --decisions e,f --require a"))
            .ok(),
        deciding
    );
}

#[test]
fn concepts_name_their_objects_and_can_be_drawn() {
    let sandbox = sandbox();
    let command =
        "interval products.csv --alpha 2/3 --require a,c --decisions e --losses 0,9,15,17,2,0";
    let found = sandbox.json(&format!("{command} --max-intent 4 --covers"));
    let first = &found["concepts"][0];
    assert_eq!(first["intent"], json!(["a", "c", "e"]));
    assert_eq!(first["upper"], json!(["1", "5", "7", "8", "9", "10"]));
    assert_eq!(first["lower"], json!(["7", "8", "9"]));
    assert_eq!(
        (&first["upper_needs"], &first["losses"]["reject"]),
        (&json!("at least 2 of 3"), &json!(7.5))
    );
    assert_eq!(found["covers"], json!([[1, 0], [2, 0]]));
    for file in ["order.svg", "order.dot"] {
        sandbox.run(&format!("{command} -o {file}")).ok();
        assert!(sandbox.read(file).contains("boundary: 1, 5, 10"));
    }
}

#[test]
fn the_default_rule_rejects_what_no_match_has() {
    let answer = sandbox().json(&format!(
        "{BAYES} --decisions class --has odor=foul,cap=red"
    ));
    let (edible, poisonous) = (decision(&answer, "class=e"), decision(&answer, "class=p"));
    assert_eq!(
        (&edible["action"], &poisonous["action"]),
        (&json!("reject"), &json!("accept"))
    );
    assert_eq!(
        (&edible["support"], &edible["probability"]),
        (&json!(12), &json!(0.0))
    );
    assert_eq!(
        edible["losses"],
        json!({"accept": 17.0, "defer": 2.0, "reject": 0.0})
    );
}

#[test]
fn a_deferral_says_why_and_what_to_look_for() {
    let sandbox = sandbox();
    let few = sandbox
        .run(&format!(
            "{BAYES} --decisions class=e --has odor=none,cap=grooved"
        ))
        .ok();
    for part in [
        "at least 1 of 2",
        "defer (few exact matches, and the near ones differ)",
        "0 of 4",
    ] {
        assert!(few.contains(part), "{few}");
    }
    // `class=p` would tell most, but nobody can look for it.
    let mixed = sandbox.json(
        "recommend fungi.csv --scale --decisions class=e --has ring=yes --losses 0,1,15,17,1,0",
    );
    assert_eq!(
        mixed["decisions"][0]["suggestion"],
        json!({"attribute": "odor=foul", "action": "reject", "support": 12, "probability": 0.0})
    );
}

#[test]
fn the_losses_are_listed_and_drawn_against_alpha() {
    let sandbox = sandbox();
    let sweep = sandbox
        .run(&format!(
            "{REGIONAL} --has a --sweep --format csv -o losses.svg"
        ))
        .ok();
    assert_eq!(sweep.lines().count(), 1 + 7 * 2);
    assert!(sweep.contains("\n0.5,1 of 2,e,defer,9,"), "{sweep}");
    assert!(sandbox.read("losses.svg").contains("f: accept at α = 2/3"));
}

#[rstest]
#[case("--decisions class=e --has class=e", &["`class=e` is a decision attribute"])]
#[case("--decisions class=e --has class=p", &["`class=p`", "column of a decision"])]
#[case("--decisions class=e --has odor=fowl", &["did you mean `odor=foul`"])]
#[case("--decisions ,", &["at least one decision"])]
#[case("--decisions class=e --alpha 1 --beta 1/2", &["α is 1 and β is 1/2"])]
fn a_bad_query_is_refused(#[case] options: &str, #[case] message: &[&str]) {
    sandbox()
        .run(&format!("{BAYES} {options}"))
        .refused(message);
}

#[test]
fn a_cut_point_of_the_decision_column_is_no_condition() {
    let sandbox = Sandbox::new().with("pay.csv", "income,town\n10,a\n40,b\n70,a\n");
    let scaled = "pay.csv --cuts income=30,60 --ordinal income";
    for saved in ["saved.cxt", "saved.csv"] {
        sandbox.run(&format!("convert {scaled} -o {saved}")).ok();
    }
    for file in [scaled, "saved.cxt", "saved.csv"] {
        let query = "--decisions income>30 --has income>60 --losses 0,2,6,8,2,0";
        (sandbox.run(&format!("recommend {file} {query}"))).refused(&["column of a decision"]);
    }
}

#[test]
fn an_unbounded_search_is_refused_with_the_way_out() {
    let row = Vec::from_iter((0..100).map(|at| at.to_string())).join(" ");
    let sandbox = sandbox().with("wide.dat", format!("{row}\n1 2 3\n"));
    sandbox
        .run("interval wide.dat --alpha 1/2")
        .refused(&["--max-intent", "--limit"]);
    sandbox
        .run("interval wide.dat --alpha 1/2 --max-intent 2 --count")
        .ok();
    sandbox
        .run("interval products.csv --alpha 1/2 --limit 10")
        .refused(&["more than 10"]);
    sandbox
        .run("recommend products.csv --decisions e")
        .misused(&["--losses"]);
}

#[test]
fn the_default_rule_takes_any_beta() {
    let sandbox = Sandbox::new().with("t.csv", ",a,d\np,X,X\n");
    let answer = |beta| {
        sandbox.json(&format!(
            "recommend t.csv --decisions d --has a --losses 0,2,6,8,2,0 --beta {beta}"
        ))
    };
    assert_eq!(answer("1/2")["decisions"], answer("1")["decisions"]);
}

#[test]
fn a_number_finds_its_interval_and_a_file_holds_many_queries() {
    let people = "age,town,ok\n".to_owned() + &"20,a,no\n50,a,yes\n".repeat(6);
    let queries = "name;AGE;town;ok\nann;29,5;A;yes\nbob;31;b;\ncat;;a;\n";
    let sandbox = Sandbox::new()
        .with("t.csv", people)
        .with("new.csv", queries);
    let lowest = "recommend t.csv --cuts age=30 --ordinal age --has age=9 --losses 0,2,6,8,2,0";
    sandbox.run(lowest).refused(&["--interordinal"]);
    for scale in ["--cuts age=30", "--cuts age=30 --interordinal age"] {
        let command = format!("recommend t.csv {scale} --decisions ok=yes --losses 0,2,6,8,2,0");
        let one = sandbox.json(&format!("{command} --has age=30"));
        assert_eq!(one["decisions"][0]["action"], "reject");
        let all = sandbox.json(&format!("{command} --predict new.csv"));
        let queries = all["queries"].as_array().unwrap().iter();
        let actions = queries.map(|one| json!([one["name"], one["decisions"][0]["action"]]));
        let expected = json!([["ann", "reject"], ["bob", "accept"], ["cat", "defer"]]);
        assert_eq!(Value::from_iter(actions), expected);
        assert_eq!(all["unknown_and_ignored"], json!(["town=b"]));
    }
}

#[test]
fn a_basket_gets_the_best_of_the_other_products() {
    let baskets = "fig,nut\n".repeat(8) + &"oat,tea\n".repeat(20) + "fig,oat\n";
    let sandbox = Sandbox::new()
        .with("t.csv", baskets)
        .with("new.csv", "fig,yam\noat\n");
    let command = "recommend t.csv --from baskets --losses 0,2,6,8,2,0 --top 1";
    let csv = sandbox
        .run(&format!("{command} --predict new.csv --format csv"))
        .ok();
    let rows = Vec::from_iter(csv.lines().skip(1).map(|row| &row[..12]));
    assert_eq!(rows, ["1,nut,accept", "2,tea,accept"]);
    let one = sandbox.json(&format!("{command} --has fig"));
    assert_eq!(one["decisions"].as_array().unwrap().len(), 1);
}
