//! Mining a context of any kind.

use fca::{
    ComplexNeutrosophic, Degree, Encoding, GradedContext, GradedMiner, Logic, Miner, MinerOf,
    Neutrosophic, NeutrosophicContext, NeutrosophicValue, Progress, Stable,
};
use pyo3::prelude::*;

use crate::arguments::{Scalar, choice};
use crate::columns::{Cell, Columns, Frame, Given};
use crate::context::{Context, find};
use crate::failure::{Failure, Result};
use crate::order::{AnyConcept, Listed, Order, Ordered, list};
use crate::work::run;

/// A context with the way to mine it.
#[pyclass(frozen, module = "softlattice._core")]
pub(crate) struct Concepts(Kind);

enum Kind {
    Crisp(fca::Context),
    Graded(GradedContext, Logic, bool),
    Plain(NeutrosophicContext<Neutrosophic>),
    Complex(NeutrosophicContext<ComplexNeutrosophic>),
}

/// Which concepts are wanted.
#[derive(FromPyObject)]
struct Selection {
    min_support: Scalar,
    has: Vec<String>,
    top: Option<usize>,
    limit: Option<usize>,
}

/// The verbs of a miner, whatever its kind of context.
trait Verbs {
    fn count(&self) -> fca::Result<u64>;
    fn list(&self, top: Option<usize>) -> fca::Result<Vec<Listed>>;
    fn order(&self, top: Option<usize>, is_aoc: bool, is_whole: bool) -> fca::Result<Ordered>;
}

struct Mining<'a, E: Encoding<T>, T> {
    miner: MinerOf<'a, E>,
    context: &'a T,
    any: fn(E::Concept) -> AnyConcept,
}

impl<E: Encoding<T>, T> Mining<'_, E, T> {
    fn plain(&self) -> impl Fn(E::Concept) -> Listed {
        |concept| ((self.any)(concept), None)
    }

    fn stable(&self) -> impl Fn(Stable<E::Concept>) -> Listed {
        |it| {
            (
                (self.any)(it.concept),
                Some((it.stability, it.expected_support)),
            )
        }
    }
}

impl<E: Encoding<T>, T> Verbs for Mining<'_, E, T> {
    fn count(&self) -> fca::Result<u64> {
        self.miner.count(self.context)
    }

    fn list(&self, top: Option<usize>) -> fca::Result<Vec<Listed>> {
        let Self { miner, context, .. } = *self;
        Ok(match top {
            Some(top) => miner
                .most_stable(context, top)?
                .into_iter()
                .map(self.stable())
                .collect(),
            None => miner
                .collect(context)?
                .into_iter()
                .map(self.plain())
                .collect(),
        })
    }

    fn order(&self, top: Option<usize>, is_aoc: bool, is_whole: bool) -> fca::Result<Ordered> {
        let Self { miner, context, .. } = *self;
        Ok(match top {
            Some(top) => Ordered::Part(miner.stable_poset(context, top)?.map(self.stable())),
            None if is_aoc => Ordered::Part(miner.aoc_poset(context)?.map(self.plain())),
            None if is_whole => Ordered::Whole(miner.lattice(context)?.map(self.plain())),
            None => Ordered::Part(miner.iceberg(context)?.map(self.plain())),
        })
    }
}

/// A selection with what carries it out.
struct Job<'a, V> {
    selection: &'a Selection,
    has: &'a [usize],
    progress: Progress<'a>,
    verb: V,
}

impl<'a, R, V: FnOnce(&dyn Verbs) -> fca::Result<R>> Job<'a, V> {
    fn on<E: Encoding<T>, T>(
        self,
        miner: MinerOf<'a, E>,
        context: &T,
        any: fn(E::Concept) -> AnyConcept,
    ) -> Result<R> {
        let miner = miner.min_support(self.selection.min_support.support()?);
        let miner = self.selection.limit.into_iter().fold(miner, MinerOf::limit);
        let miner = miner.has(self.has).progress(self.progress);
        Ok((self.verb)(&Mining {
            miner,
            context,
            any,
        })?)
    }
}

impl Concepts {
    fn mine<R: Send>(
        &self,
        py: Python<'_>,
        selection: &Selection,
        verb: impl FnOnce(&dyn Verbs) -> fca::Result<R> + Send,
    ) -> Result<R> {
        let position = |name: &String| {
            let position = self.attributes().iter().position(|known| known == name);
            position.ok_or_else(|| Failure::new(format!("there is no attribute `{name}`")))
        };
        let has = &match &self.0 {
            Kind::Crisp(context) => find(context, &selection.has)?,
            _ => selection.has.iter().map(position).collect::<Result<_>>()?,
        };
        run(py, |progress| {
            let job = Job {
                selection,
                has,
                progress,
                verb,
            };
            match &self.0 {
                Kind::Crisp(context) => job.on(Miner::new(), context, AnyConcept::Crisp),
                Kind::Plain(context) => job.on(Miner::new(), context, AnyConcept::Plain),
                Kind::Complex(context) => job.on(Miner::new(), context, AnyConcept::Complex),
                Kind::Graded(context, logic, is_one_sided) => {
                    let miner = GradedMiner::new().logic(*logic).one_sided(*is_one_sided);
                    job.on(miner, context, AnyConcept::Graded)
                }
            }
        })
    }
}

#[pymethods]
impl Concepts {
    #[staticmethod]
    fn crisp(context: &Context) -> Self {
        Self(Kind::Crisp(context.0.clone()))
    }

    #[staticmethod]
    fn graded(
        objects: Vec<String>,
        columns: Vec<Given<'_>>,
        logic: &str,
        one_sided: bool,
    ) -> Result<Self> {
        let logics = [("godel", Logic::Godel), ("lukasiewicz", Logic::Lukasiewicz)];
        let frame = Frame::new(&columns)?;
        let degrees = frame.read_all(|cell| match cell {
            Cell::Number(number) => Degree::new(number),
            _ => cell.text().parse(),
        })?;
        let context = GradedContext::from_degrees(objects, frame.names, degrees.view())?;
        Ok(Self(Kind::Graded(
            context,
            choice("logic", logic, &logics)?,
            one_sided,
        )))
    }

    /// The first cell shows whether the values have phases.
    #[staticmethod]
    fn neutrosophic(objects: Vec<String>, columns: Vec<Given<'_>>) -> Result<Self> {
        fn read<V: NeutrosophicValue>(
            objects: Vec<String>,
            frame: Frame<'_>,
        ) -> Result<NeutrosophicContext<V>> {
            let values = frame.read_all(|cell| cell.text().parse::<V>())?;
            Ok(NeutrosophicContext::new(
                objects,
                frame.names,
                values.view(),
            )?)
        }
        let frame = Frame::new(&columns)?;
        let is_plain =
            frame.row_count == 0 || frame.cell(0, 0).text().parse::<Neutrosophic>().is_ok();
        Ok(Self(match is_plain {
            true => Kind::Plain(read(objects, frame)?),
            false => Kind::Complex(read(objects, frame)?),
        }))
    }

    fn objects(&self) -> &[String] {
        match &self.0 {
            Kind::Crisp(context) => context.objects(),
            Kind::Graded(context, ..) => context.objects(),
            Kind::Plain(context) => context.objects(),
            Kind::Complex(context) => context.objects(),
        }
    }

    fn attributes(&self) -> &[String] {
        match &self.0 {
            Kind::Crisp(context) => context.attributes(),
            Kind::Graded(context, ..) => context.attributes(),
            Kind::Plain(context) => context.attributes(),
            Kind::Complex(context) => context.attributes(),
        }
    }

    fn count(&self, py: Python<'_>, selection: Selection) -> Result<u64> {
        self.mine(py, &selection, |verbs| verbs.count())
    }

    fn listed<'py>(
        &self,
        py: Python<'py>,
        selection: Selection,
        extent: bool,
    ) -> Result<Columns<'py>> {
        list(
            py,
            &self.mine(py, &selection, |verbs| verbs.list(selection.top))?,
            extent,
        )
    }

    fn order(&self, py: Python<'_>, selection: Selection, aoc: bool) -> Result<Order> {
        if aoc && selection.top.is_some() {
            return Err(Failure::new("give either top or aoc"));
        }
        let is_whole = selection.min_support.support()?.is_zero() && selection.has.is_empty();
        let order = self.mine(py, &selection, |verbs| {
            verbs.order(selection.top, aoc, is_whole)
        });
        order.map(Order)
    }
}
