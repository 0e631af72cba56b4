pub(super) use fca::Calendar;
