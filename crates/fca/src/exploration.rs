//! Attribute exploration, after Ganter.
//!
//! The questions are the canonical basis of the objects so far, in lectic order. An object that
//! respects the confirmed implications leaves them the first of the new basis, so after each new
//! object the basis is found again and the questions go on from the same place.

use crate::{Basis, Context, Error, Implication, Result};

/// What an expert says to "does every object with the premise have the conclusion?".
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// Yes.
    Confirm,
    /// No, and this object shows it.
    Refute {
        /// Its name.
        name: String,
        /// All the attributes that it has.
        attributes: Vec<usize>,
    },
}

/// Completes a context with an expert's help, until its implications are those that always hold.
///
/// ```
/// use fca::{Answer, Context, Exploration};
///
/// let known = Context::new(["duck"], ["swims", "flies"], [vec![0, 1]])?;
/// let world = Context::new(["duck", "owl"], ["swims", "flies"], [vec![0, 1], vec![1]])?;
///
/// let mut exploration = Exploration::new(&known)?;
/// exploration.run(|question| {
///     Some(match question.counterexamples(&world).ok()?.first() {
///         None => Answer::Confirm,
///         Some(&object) => Answer::Refute {
///             name: world.objects()[object].clone(),
///             attributes: world.row(object).ok()?.collect(),
///         },
///     })
/// })?;
/// assert_eq!(exploration.context().objects(), ["duck", "owl"]);
/// assert_eq!(exploration.confirmed()[0].to_string(), "∅ → flies");
/// # Ok::<(), fca::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Exploration {
    context: Context,
    /// The canonical basis of the context, in lectic order.
    basis: Vec<Implication>,
    /// How many of its first implications are confirmed.
    confirmed: usize,
}

impl Exploration {
    /// Starts from the objects that are known, of which there may be none.
    ///
    /// # Errors
    /// [`Error::Limit`] if there are more questions than [`Basis::DEFAULT_LIMIT`].
    pub fn new(context: &Context) -> Result<Self> {
        let mut basis = Basis::new().canonical(context)?.into_vec();
        // The lectically greater set has the first attribute on which two sets differ.
        let key = |one: &Implication| Vec::from_iter(one.premise.iter().map(|&at| !at));
        basis.sort_by_cached_key(key);
        Ok(Self {
            context: context.clone(),
            basis,
            confirmed: 0,
        })
    }

    /// The objects that were known, and after them those that the expert gave.
    pub fn context(&self) -> &Context {
        &self.context
    }

    /// The implications that the expert confirmed. In the end they are the canonical basis.
    pub fn confirmed(&self) -> &[Implication] {
        &self.basis[..self.confirmed]
    }

    /// The implications that no object refutes so far, and that the expert has yet to judge. The
    /// first is the present question, and there are none in the end.
    pub fn questions(&self) -> &[Implication] {
        &self.basis[self.confirmed..]
    }

    /// Takes the answer to the present question.
    ///
    /// # Errors
    /// [`Error::NoQuestion`] after the end, [`Error::NoCounterexample`] for an object that does
    /// not refute the question, [`Error::Contradiction`] for one that refutes a confirmed
    /// implication, [`Error::Index`], and that of [`new`](Self::new). Nothing changes then.
    pub fn answer(&mut self, answer: Answer) -> Result<()> {
        let question = self.questions().first().ok_or(Error::NoQuestion)?;
        let Answer::Refute { name, attributes } = answer else {
            self.confirmed += 1;
            return Ok(());
        };
        let object = Context::new([&name], self.context.attributes(), [attributes])?;
        let refutes = |one: &&Implication| {
            let has_all = |side: &[usize]| side.iter().all(|&at| object.has(0, at));
            has_all(&one.premise) && !has_all(&one.conclusion)
        };
        if !refutes(&question) {
            let implication = question.to_string();
            return Err(Error::NoCounterexample { name, implication });
        }
        if let Some(implication) = self.confirmed().iter().find(refutes) {
            let implication = implication.to_string();
            return Err(Error::Contradiction { name, implication });
        }
        *self = Self {
            confirmed: self.confirmed,
            ..Self::new(&self.context.subposition(&object)?)?
        };
        Ok(())
    }

    /// Asks `expert` until no question is left, or until it gives no answer.
    ///
    /// # Errors
    /// Those of [`answer`](Self::answer). The earlier answers stay, and the run can be resumed.
    pub fn run(&mut self, mut expert: impl FnMut(&Implication) -> Option<Answer>) -> Result<()> {
        while let Some(answer) = self.questions().first().and_then(&mut expert) {
            self.answer(answer)?;
        }
        Ok(())
    }
}
