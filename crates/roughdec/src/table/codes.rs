//! A small number for each row of a column.

/// The index of each row's category. It takes one byte for as long as that is enough.
#[derive(Clone, Debug)]
pub(crate) enum Codes {
    Narrow(Vec<u8>),
    Wide(Vec<u32>),
}

impl Default for Codes {
    fn default() -> Self {
        Self::Narrow(Vec::new())
    }
}

impl Codes {
    pub(crate) fn len(&self) -> usize {
        match self {
            Self::Narrow(codes) => codes.len(),
            Self::Wide(codes) => codes.len(),
        }
    }

    #[inline]
    pub(crate) fn at(&self, row: usize) -> u32 {
        match self {
            Self::Narrow(codes) => codes[row].into(),
            Self::Wide(codes) => codes[row],
        }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = u32> {
        (0..self.len()).map(|row| self.at(row))
    }

    #[inline]
    pub(super) fn push(&mut self, code: u32) {
        match (&mut *self, u8::try_from(code)) {
            (Self::Narrow(codes), Ok(code)) => codes.push(code),
            (Self::Wide(codes), _) => codes.push(code),
            _ => self.widen(code),
        }
    }

    pub(super) fn extend(&mut self, new: &[u32]) {
        let is_narrow = new.iter().fold(0, |bits, code| bits | code) <= u8::MAX.into();
        match self {
            Self::Narrow(codes) if is_narrow => codes.extend(new.iter().map(|&code| code as u8)),
            _ => new.iter().for_each(|&code| self.push(code)),
        }
    }

    #[cold]
    fn widen(&mut self, next: u32) {
        *self = Self::Wide(self.iter().chain([next]).collect());
    }

    pub(super) fn pop(&mut self) -> Option<u32> {
        match self {
            Self::Narrow(codes) => codes.pop().map(u32::from),
            Self::Wide(codes) => codes.pop(),
        }
    }

    /// The codes, each replaced by its entry in `new`.
    pub(super) fn translate(&self, new: &[u32]) -> Self {
        let new_code = |code: u32| new[code as usize];
        match (self, new.iter().all(|&code| code <= u8::MAX.into())) {
            (Self::Narrow(codes), true) => Self::Narrow(
                codes
                    .iter()
                    .map(|&code| new_code(code.into()) as u8)
                    .collect(),
            ),
            (_, true) => Self::Narrow(self.iter().map(|code| new_code(code) as u8).collect()),
            (_, false) => Self::Wide(self.iter().map(new_code).collect()),
        }
    }

    /// Keeps only `rows`, which must increase, and keeps the room for more.
    pub(super) fn keep(&mut self, rows: &[u32]) {
        fn keep<T: Copy>(codes: &mut Vec<T>, rows: &[u32]) {
            for (place, &row) in rows.iter().enumerate() {
                codes[place] = codes[row as usize];
            }
            codes.truncate(rows.len());
        }
        match self {
            Self::Narrow(codes) => keep(codes, rows),
            Self::Wide(codes) => keep(codes, rows),
        }
    }

    pub(crate) fn gather(&self, rows: &[u32]) -> Self {
        fn pick<T: Copy>(codes: &[T], rows: &[u32]) -> Vec<T> {
            rows.iter().map(|&row| codes[row as usize]).collect()
        }
        match self {
            Self::Narrow(codes) => Self::Narrow(pick(codes, rows)),
            Self::Wide(codes) => Self::Wide(pick(codes, rows)),
        }
    }
}

impl PartialEq for Codes {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}
