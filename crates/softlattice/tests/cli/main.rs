//! Runs the real program on small files, as a user would.

mod classifier;
mod clustering;
mod contexts;
mod diagrams;
mod exports;
mod forms;
mod hints;
mod interval;
mod methods;
mod neutrosophic;
mod own_rows;
mod ratings;
mod reading;
mod rough;
mod rules;
mod sandbox;
mod selections;
mod series;
mod typing;
mod workbooks;
mod writing;
