//! Concepts of any kind, listed or in their order.

use fca::draw::{Drawer, Label, Labels, Layout};
use fca::{
    ComplexNeutrosophic, Concept, Degree, FuzzySet, GradedConcept, Lattice, Neutrosophic,
    NeutrosophicConcept, NeutrosophicValue, Poset,
};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::choice;
use crate::columns::{Columns, Names, columns};
use crate::failure::{Failure, Result};
use crate::work::run;

pub(crate) enum AnyConcept {
    Crisp(Concept),
    Graded(GradedConcept),
    Plain(NeutrosophicConcept<Neutrosophic>),
    Complex(NeutrosophicConcept<ComplexNeutrosophic>),
}

/// A concept, with its stability and expected support if it was picked for those.
pub(crate) type Listed = (AnyConcept, Option<(usize, f64)>);

impl AnyConcept {
    /// The objects and the attributes of its context.
    fn names(&self) -> [&[String]; 2] {
        match self {
            Self::Crisp(it) => [it.context().objects(), it.context().attributes()],
            Self::Graded(it) => [it.context().objects(), it.context().attributes()],
            Self::Plain(it) => [it.context().objects(), it.context().attributes()],
            Self::Complex(it) => [it.context().objects(), it.context().attributes()],
        }
    }

    fn label(&self) -> Label<'_> {
        match self {
            Self::Crisp(it) => it.into(),
            Self::Graded(it) => it.into(),
            Self::Plain(it) => it.into(),
            Self::Complex(it) => it.into(),
        }
    }

    fn support<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let sum = match self {
            Self::Crisp(it) => return Ok(it.support().into_pyobject(py)?.into_any()),
            Self::Graded(it) => it.support(),
            Self::Plain(it) => it.support(),
            Self::Complex(it) => it.support(),
        };
        Ok(sum.into_pyobject(py)?.into_any())
    }

    /// The extent or else the intent: a list of names, or a dictionary of their values.
    fn side<'py>(&self, is_extent: bool, names: &Names<'py>) -> PyResult<Bound<'py, PyAny>> {
        fn texts<V: NeutrosophicValue>(
            it: &NeutrosophicConcept<V>,
            is_extent: bool,
        ) -> Vec<String> {
            let values = if is_extent { it.extent() } else { it.intent() };
            values.iter().map(V::to_string).collect()
        }
        let degrees = |set: FuzzySet| names.with(set.degrees().iter().copied().map(Degree::get));
        match self {
            Self::Crisp(it) => names.list(&if is_extent { it.extent() } else { it.intent() }),
            Self::Graded(it) => degrees(if is_extent { it.extent() } else { it.intent() }),
            Self::Plain(it) => names.with(texts(it, is_extent)),
            Self::Complex(it) => names.with(texts(it, is_extent)),
        }
    }

    fn generator(&self) -> Option<&[usize]> {
        match self {
            Self::Plain(it) => Some(it.generator()),
            Self::Complex(it) => Some(it.generator()),
            _ => None,
        }
    }
}

pub(crate) fn list<'py>(
    py: Python<'py>,
    concepts: &[Listed],
    with_extent: bool,
) -> Result<Columns<'py>> {
    let names = concepts.first().map(|(first, _)| first.names());
    let [objects, attributes] = names.unwrap_or_default().map(|names| Names::new(py, names));
    let listed = PyDict::new(py);
    let add = |name, cell: &dyn Fn(&AnyConcept) -> PyResult<Bound<'py, PyAny>>| {
        let cells = concepts
            .iter()
            .map(|(concept, _)| py.check_signals().and(cell(concept)));
        listed.set_item(name, cells.collect::<PyResult<Vec<_>>>()?)
    };
    if concepts
        .first()
        .is_some_and(|(first, _)| first.generator().is_some())
    {
        add("generator", &|it| {
            attributes.list(it.generator().unwrap_or_default())
        })?;
    }
    add("support", &|it| it.support(py))?;
    add("intent", &|it| it.side(false, &attributes))?;
    if with_extent {
        add("extent", &|it| it.side(true, &objects))?;
    }
    let figures = Vec::from_iter(concepts.iter().filter_map(|(_, figures)| *figures));
    if !figures.is_empty() {
        let figures =
            columns!(py, figures, |it| { "stability" => it.0, "expected_support" => it.1 });
        listed.update(figures.as_mapping())?;
    }
    Ok(listed)
}

pub(crate) enum Ordered {
    Whole(Lattice<Listed>),
    Part(Poset<Listed>),
}

#[pyclass(frozen, module = "softlattice._core")]
pub(crate) struct Order(pub(crate) Ordered);

impl Order {
    fn poset(&self) -> &Poset<Listed> {
        match &self.0 {
            Ordered::Whole(lattice) => lattice,
            Ordered::Part(poset) => poset,
        }
    }

    fn lattice(&self) -> Result<&Lattice<Listed>> {
        match &self.0 {
            Ordered::Whole(lattice) => Ok(lattice),
            Ordered::Part(_) => Err(Failure::new(
                "only the whole lattice has meets and joins; leave out min_support, top, has and aoc",
            )),
        }
    }
}

#[pymethods]
impl Order {
    fn counts(&self) -> (usize, usize) {
        (self.poset().concept_count(), self.poset().cover_count())
    }

    fn concepts<'py>(&self, py: Python<'py>) -> Result<Columns<'py>> {
        list(py, self.poset().concepts(), true)
    }

    fn covers(&self) -> Vec<(usize, usize)> {
        self.poset().covers().collect()
    }

    fn meet(&self, a: usize, b: usize) -> Result<usize> {
        Ok(self.lattice()?.meet(a, b)?)
    }

    fn join(&self, a: usize, b: usize) -> Result<usize> {
        Ok(self.lattice()?.join(a, b)?)
    }

    fn draw(
        &self,
        py: Python<'_>,
        form: &str,
        labels: Option<&str>,
        layout: Option<&str>,
        limit: Option<usize>,
    ) -> Result<String> {
        use fca::draw::Diagram;
        let forms = [
            ("svg", Diagram::to_svg as fn(&Diagram) -> String),
            ("html", Diagram::to_html),
            ("dot", Diagram::to_dot),
            ("tex", Diagram::to_tikz),
        ];
        let kinds = [
            ("reduced", Labels::Reduced),
            ("full", Labels::Full),
            ("counts", Labels::Counts),
        ];
        let layouts = [("additive", Layout::Additive), ("layered", Layout::Layered)];
        let write = choice("the format", form, &forms)?;
        let drawer = Drawer::new()
            .labels(
                labels
                    .map(|given| choice("labels", given, &kinds))
                    .transpose()?,
            )
            .layout(
                layout
                    .map(|given| choice("layout", given, &layouts))
                    .transpose()?,
            )
            .limit(limit.unwrap_or(Drawer::DEFAULT_LIMIT));
        run(py, |_| {
            Ok(write(
                &drawer.draw(self.poset(), |(concept, _)| concept.label())?,
            ))
        })
    }
}
