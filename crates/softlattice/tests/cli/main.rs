//! Runs the real program on small files, as a user would.

mod clustering;
mod contexts;
mod forms;
mod interval;
mod neutrosophic;
mod reading;
mod rough;
mod sandbox;
mod series;
mod writing;
