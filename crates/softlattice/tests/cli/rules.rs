//! Pairs, baskets and `.cex`, and `rules`, `factors` and `explore`.

use rstest::rstest;
use serde_json::json;

use crate::sandbox::Sandbox;

const RIGHTS: &str = "person,right\nmia,view\nleo,view\nmia,edit\nzoe,pay\nmia,pay\nleo,edit\n";
const CROSSES: &str = ",view,edit,pay\nmia,X,X,X\nleo,X,X,.\nzoe,.,.,X\n";
const CEX: &str = r#"<?xml version="1.0"?>
<ConceptualSystem><Contexts><Context Identifier="0" Type="Binary">
  <Attributes>
    <Attribute Identifier="7"><Name>a &amp; b</Name></Attribute>
    <Attribute Identifier="2"><Name>c</Name></Attribute>
  </Attributes>
  <Objects>
    <Object><Name>one</Name><Intent><HasAttribute AttributeIdentifier="2"/></Intent></Object>
    <Object><Name>two</Name><Intent/></Object>
  </Objects>
</Context></Contexts></ConceptualSystem>"#;

#[rstest]
#[case(RIGHTS.to_owned(), "")]
#[case(RIGHTS.replace(',', "  "), "")]
#[case(RIGHTS.replace(',', ";") + "mia;view\n", "")]
#[case(RIGHTS.replace("person,right\n", ""), "--no-header")]
#[case(RIGHTS.replace('\n', ",x\n"), "--columns person,right")]
fn pairs_are_read(#[case] text: String, #[case] options: &str) {
    let run = Sandbox::new()
        .with("t.csv", text)
        .run(&format!("convert t.csv --from pairs {options}"));
    assert_eq!(run.ok(), CROSSES);
}

#[rstest]
#[case(RIGHTS, "--scale --id person", "--from pairs")]
#[case(RIGHTS, "", "--from pairs")]
#[case("mia,view\nleo,view\n", "--from pairs", "--no-header")]
#[case("a,b,c\nmia,view,x\n", "--from pairs", "--columns")]
#[case("a,b\nmia,view\nleo,\n", "--from pairs", "line 3")]
#[case(&CEX.replace("r=\"2\"/", "r=\"3\"/"), "--from cex", "line 8: no attribute")]
#[case(&CEX.replace("\"7\"", "\"2\""), "--from cex", "line 5")]
#[case(&CEX[..200], "--from cex", "not the XML")]
fn a_list_that_could_be_misread_is_refused(
    #[case] text: &str,
    #[case] options: &str,
    #[case] hint: &str,
) {
    Sandbox::new()
        .with("t.csv", text)
        .run(&format!("implications t.csv {options}"))
        .refused(&[hint]);
}

#[test]
fn baskets_and_cex_are_read() {
    let sandbox = Sandbox::new()
        .with("commas.csv", "oat milk\nfig, Oat Milk ,fig\n\"a,b\",fig,\n")
        .with("spaces.txt", "oat fig\nfig\n")
        .with("t.cex", CEX);
    let convert = |file: &str| sandbox.run(&format!("convert {file}")).ok();
    assert_eq!(
        convert("commas.csv --from baskets"),
        ",oat milk,fig,\"a,b\"\n1,X,.,.\n2,X,X,.\n3,.,X,X\n"
    );
    assert_eq!(
        convert("spaces.txt --from baskets --exclude oat"),
        ",fig\n1,X\n2,X\n"
    );
    assert_eq!(convert("t.cex"), ",a & b,c\none,.,X\ntwo,.,.\n");
}

#[test]
fn rules_are_listed_for_a_conclusion() {
    let sandbox = Sandbox::new().with(
        "t.csv",
        "fig,nut\nfig,nut,oat\nfig,oat\noat\noat\nnut,fig\nfig\nnut\n",
    );
    let rules = |options: &str| {
        sandbox.json(&format!("rules t.csv --from baskets {options}"))["rules"].clone()
    };
    let rule = json!({
        "premise": ["nut"], "conclusion": ["fig"],
        "support": 3, "confidence": 0.75, "lift": 1.2, "significant": false,
    });
    assert_eq!(rules("--conclusion fig"), json!([rule]));
    assert_eq!(
        rules("--conclusion fig --min-support 1")[0]["premise"],
        json!(["nut", "oat"])
    );
    assert_eq!(
        rules("--conclusion fig --min-support 1 --sort support --top 1"),
        json!([rule])
    );
    assert_eq!(
        rules("--min-support 1 --max-premise 1 --min-confidence 70%"),
        json!([rule])
    );
}

#[test]
fn factors_say_whether_they_are_the_fewest() {
    let sandbox = Sandbox::new().with("t.csv", RIGHTS);
    let found = sandbox.json("factors t.csv --from pairs");
    let factors = json!([
        {"covered": 4, "intent": ["view", "edit"], "extent": ["mia", "leo"]},
        {"covered": 2, "intent": ["pay"], "extent": ["mia", "zoe"]},
    ]);
    assert_eq!(
        (&found["factors"], &found["lower_bound"]),
        (&factors, &json!(2))
    );
    let half = sandbox
        .run("factors t.csv --from pairs --coverage 50%")
        .ok();
    assert!(
        half.contains("factors: 1, covering 4 of 6 crosses (66.6%). No fewer can."),
        "{half}"
    );
}

#[test]
fn only_json_spells_out_what_follows_from_the_impossible() {
    let sandbox = Sandbox::new().with("t.csv", ",a,b,c,d\np,X,.,.,.\nq,.,X,.,.\nr,.,.,X,.\n");
    let csv = sandbox.run("implications t.csv --format csv").ok();
    assert!(csv.contains("\nd,(all other attributes),0,1\n"), "{csv}");
    assert_eq!(
        sandbox.json("implications t.csv")["implications"][0]["conclusion"],
        json!(["a", "b", "c"])
    );
}

#[test]
fn exploring_keeps_the_new_objects_when_it_is_stopped() {
    // The first counterexample is none, and the second has a typing error at first.
    let answers = "maybe\nn\nsam\nview\nN\nmia\nsam\npya\npay\n";
    let sandbox = Sandbox::new()
        .with("t.csv", CROSSES)
        .with("some", answers)
        .with("all", "y\ny\n");
    let run = sandbox.pipe("some", "explore t.csv -o new.cxt");
    for part in [
        "{edit} also have {view}?",
        "no counterexample",
        "taken",
        "called `pya`",
    ] {
        assert!(run.stderr.contains(part), "{}", run.stderr);
    }
    assert_eq!(
        sandbox.run("convert new.cxt").ok(),
        format!("{CROSSES}sam,.,X,X\n")
    );
    let basis = sandbox.pipe("all", "explore new.cxt --format csv").ok();
    assert_eq!(
        basis,
        "premise,conclusion,support,confidence\nview,edit,2,1\n"
    );
}
