//! Runs the real program on small files, as a user would.

mod classifier;
mod clustering;
mod contexts;
mod exports;
mod forms;
mod hints;
mod interval;
mod neutrosophic;
mod ratings;
mod own_rows;
mod reading;
mod rough;
mod sandbox;
mod series;
mod workbooks;
mod typing;
mod writing;
