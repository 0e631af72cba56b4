import pickle

import numpy as np
import pandas as pd
import pytest
import scipy.sparse

import softlattice as sl

CROSSES = np.random.default_rng(0).random((40, 7)) < 0.5
FRAME = pd.DataFrame(CROSSES.astype(int), columns=list("abcdefg"))
NAMED = FRAME.assign(id=[f"x{row}" for row in range(40)])[["id", *"abcdefg"]]


def rows(frame, *columns):
    return [
        {name: cell for name, cell in zip(columns, row, strict=True)}
        for row in zip(*(frame[name].to_list() for name in columns), strict=True)
    ]


def picked(records, *keys):
    return [{key: record[key] for key in keys} for record in records]


@pytest.mark.parametrize(
    "data",
    [
        CROSSES,
        np.asfortranarray(CROSSES),
        CROSSES.astype(float),
        CROSSES.tolist(),
        scipy.sparse.coo_array(CROSSES),
        scipy.sparse.csc_matrix(CROSSES.astype(int)),
        FRAME.astype("boolean"),
        FRAME.map(lambda cell: "X" if cell else None),
        NAMED,
    ],
)
def test_every_form_of_table_gives_the_same_crosses(data):
    assert np.array_equal(sl.Context(data).to_numpy(), CROSSES)


def test_results_are_those_of_the_command(command, convert):
    context = sl.Context(convert(NAMED))
    assert type(context.concepts()) is type(convert(NAMED))
    for found, name, options, keys in [
        (context.concepts(3), "concepts", "--min-support 3", "support intent extent"),
        (context.concepts(top=5), "concepts", "--top 5", "intent stability"),
        (context.concepts(has="a"), "concepts", "--has a", "intent"),
        (context.rules(4, 0.5), "rules", "--min-support 4 --min-confidence 0.5", "premise lift"),
        (context.rules(), "rules", "", "premise conclusion support confidence"),
        (context.implications("5%"), "implications", "--min-support 5%", "premise conclusion"),
        (context.factors(), "factors", "", "intent extent covered"),
    ]:
        expected = picked(command(name, NAMED, options)[name], *keys.split())
        assert rows(found, *keys.split()) == expected
    assert context.count() == len(command("concepts", NAMED)["concepts"])


def test_scaling_is_that_of_the_command(command, convert, loans):
    context = sl.Context.scale(convert(loans), cuts={"income": [30, 60]}, ordinal="income")
    expected = command("convert", loans, "--scale --cuts income=30,60 --ordinal income")
    assert context.attributes == expected["attributes"]
    assert context.to_numpy().sum(1).tolist() == [
        len(it["attributes"]) for it in expected["objects"]
    ]
    answer = context.recommend(
        ["income=75", "job=paid"], (0, 2, 6, 8, 2, 0), decisions="repaid=yes"
    )
    assert answer["action"].to_list() == ["accept"]


def test_categorical_types_are_categories_in_their_own_order(convert):
    sizes = pd.Categorical(["s", "l", None] * 8, ["s", "m", "l"], ordered=True)
    frame = pd.DataFrame({"size": sizes, "zone": pd.Categorical(np.arange(24) % 12)})
    context = sl.Context.scale(frame, ordinal="size")
    assert context.attributes[:3] == ["size>=m", "size>=l", "size=?"]
    assert len(context.attributes) == 3 + 12
    gaps = convert(pd.DataFrame({"ok": pd.array([True, None], "boolean"), "none": [None, None]}))
    assert sl.Context.scale(gaps).attributes == ["ok=true", "ok=?", "none=?"]


def test_pairs_baskets_and_files_keep_their_names(tmp_path):
    pairs = sl.Context.from_pairs(pd.DataFrame({"user": [7, 7, 8], "right": ["r", "w", "r"]}))
    assert (pairs.objects, pairs.attributes) == (["7", "8"], ["r", "w"])
    (tmp_path / "it.cxt").write_text(pairs.to_cxt())
    for other in (
        sl.Context.read(tmp_path / "it.cxt"),
        sl.Context.from_baskets([["r", "w"], ["r"]]),
    ):
        assert other.to_numpy().tolist() == [[True, True], [True, False]]


def test_a_lattice_has_its_order_and_draws_itself():
    lattice = sl.Context(pd.DataFrame({"<a>": [1, 0], "b": [0, 1]}, index=["x", "y"])).lattice()
    assert lattice.covers == [(1, 0), (2, 0), (3, 1), (3, 2)]
    assert (lattice.meet(1, 2), lattice.join(1, 2)) == (3, 0)
    assert lattice.to_networkx().nodes[1]["extent"] == ["x"]
    assert "&lt;a&gt;" in lattice._repr_svg_()
    large = sl.Context(~np.eye(11, dtype=bool)).lattice()
    assert (large._repr_svg_(), len(large)) == (None, 2048)


def test_interval_concepts_allow_partial_matches():
    found = sl.Context(FRAME).interval("1/2", has=["a", "b"], max_intent=2)
    assert len(found["upper"][0]) == CROSSES[:, :2].any(1).sum()
    assert len(found["lower"][0]) == CROSSES[:, :2].all(1).sum()


def test_graded_and_neutrosophic_concepts_are_those_of_the_command(command, air):
    degrees = pd.DataFrame({"place": ["coast", "hills"], "sun": [1, 0.5], "walks": [0.5, 1]})
    supports = [it["support"] for it in command("concepts", degrees)["concepts"]]
    assert sl.GradedContext(degrees).concepts()["support"].to_list() == supports

    readings, bands = air
    found = sl.fuzzify(readings, bands, object="site", time="day")
    assert found.degrees["unacceptable"].to_list() == pytest.approx([30 / 365, 0.5])
    assert found.seasons == {"dust": ["Apr"]}
    assert found.acceptable.to_numpy().tolist() == [[True], [False]]
    written = command("fuzzify", readings, "--object site --time day --bands b.csv", b=bands)
    extent = found.context.concepts()["extent"][1]
    assert list(extent.values()) == [row["dust"] for row in written["objects"]]


def test_a_context_does_not_change_with_its_array():
    degrees = np.array([[1, 0.5], [0.2, 1]])
    context = sl.GradedContext(degrees)
    degrees[:] = 1
    assert context.count() == sl.GradedContext([[1, 0.5], [0.2, 1]]).count() > 1


def test_contexts_pickle(loans):
    degrees, triples = [[1, 0.5], [0.2, 1]], [["(0.5, 0.3, 0.2)", "(0.6, 0.4, 0.1)"]]
    for it in (sl.Context.scale(loans), sl.GradedContext(degrees), sl.NeutrosophicContext(triples)):
        assert pickle.loads(pickle.dumps(it)).concepts().equals(it.concepts())


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: sl.Context(FRAME.assign(c=[0, 0, 2] + [0] * 37)), "row 2, column `c`"),
        (lambda: sl.Context(scipy.sparse.csr_array([[0, 1], [0, 3]])), "row 1, column 1"),
        (lambda: sl.GradedContext({"a": [0.5, 1.5]}), "row 1, column `a`"),
        (lambda: sl.GradedContext({"a": [0.5], "b": [1, 1]}), "`b` has 2 rows"),
        (lambda: sl.Context.from_pairs({"a": ["x", None], "b": ["y", "z"]}), "row 1, column `a`"),
        (lambda: sl.Context.scale(FRAME, ordinal="z"), "no column is called `z`"),
        (lambda: sl.Context(FRAME).count(0.5), "50%"),
        (lambda: sl.Context(FRAME).concepts(top=-1), "top is -1"),
        (lambda: sl.Context(FRAME).concepts(limit=3), "more than 3"),
        (lambda: sl.Context(FRAME).lattice(5).meet(0, 1), "whole lattice"),
        (lambda: sl.Context(FRAME).lattice().meet(0, 9999), "9999"),
    ],
)
def test_bad_input_is_refused_with_its_place(call, message):
    with pytest.raises(ValueError, match=message):
        call()
