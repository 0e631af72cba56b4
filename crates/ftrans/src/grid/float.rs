/// The numbers that a grid may hold: `f32` and `f64`. Sums are taken in `f64` for both.
pub trait Float: sealed::Sealed {}

impl Float for f32 {}
impl Float for f64 {}

mod sealed {
    pub trait Sealed: Copy + Default + Into<f64> + Send + Sync + 'static {
        fn from_f64(number: f64) -> Self;
    }

    impl Sealed for f32 {
        #[inline(always)]
        fn from_f64(number: f64) -> Self {
            number as f32
        }
    }

    impl Sealed for f64 {
        #[inline(always)]
        fn from_f64(number: f64) -> Self {
            number
        }
    }
}
