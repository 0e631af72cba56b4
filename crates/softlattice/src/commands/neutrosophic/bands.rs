//! The file of bands: `quantity,band,a,b,c,d`.

use anyhow::{Context, Result, bail};
use fca::{Bands, Trapezoid};
use indexmap::IndexMap;

use super::words::BANDS;
use crate::input::{Table, find_name};

/// The bands of each of `quantities`. The file may have others too.
pub(super) fn read(mut table: Table, quantities: &[String]) -> Result<Vec<Bands>> {
    let (quantity, band) = (table.column("quantity")?, table.column("band")?);
    let corners = ["a", "b", "c", "d"].map(|name| table.column(name));
    let corners = corners.into_iter().collect::<Result<Vec<_>>>()?;
    let mut shapes = IndexMap::<String, (String, [Option<Trapezoid>; 3])>::new();
    while let Some(row) = table.next_row()? {
        let name = row.cell(quantity).parse(str::parse::<String>)?;
        let which = row
            .cell(band)
            .parse(|text| find_name("band", text, &BANDS))?;
        let [a, b, c, d] = [0, 1, 2, 3].map(|corner| row.cell(corners[corner]).bound());
        let shape = Trapezoid::new(a?, b?, c?, d?).map_err(|error| row.error(error))?;
        let entry = shapes.entry(name.to_lowercase());
        let (_, bands) = entry.or_insert_with(|| (name.clone(), [None; 3]));
        if bands[which].replace(shape).is_some() {
            return Err(row.error(format!("`{name}` already has an {} band", BANDS[which])));
        }
    }

    let (file, known) = (
        table.file(),
        Vec::from_iter(shapes.values().map(|(name, _)| name)),
    );
    let of_quantity = |name: &String| {
        let at = shapes.get_index_of(&name.to_lowercase());
        let at = at.map_or_else(|| find_name("quantity", name, &known), Ok).with_context(|| {
            format!("the column `{name}` has no bands; add them, or name it in --time or --exclude. {file}")
        })?;
        match shapes[at].1 {
            [Some(acceptable), Some(uncertain), Some(unacceptable)] => Ok(Bands {
                acceptable,
                uncertain,
                unacceptable,
            }),
            partial => {
                let lacking = BANDS
                    .into_iter()
                    .zip(partial)
                    .filter(|(_, shape)| shape.is_none());
                let lacking: Vec<_> = lacking.map(|(band, _)| band).collect();
                bail!("{file}: `{name}` has no {} band", lacking.join(" and no "))
            }
        }
    };
    quantities.iter().map(of_quantity).collect()
}
