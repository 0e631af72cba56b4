//! Rows that are added column by column make the table that they make row by row.

use roughdec::{Cuts, Grouping, Schema, SchemaAccumulator, TableAccumulator, TableBuilder};

fn column(rows: &[[String; 3]], column: usize) -> impl Iterator<Item = &str> {
    rows.iter().map(move |row| row[column].as_str())
}

#[test]
fn batches_of_any_size_give_the_same_table() {
    let schema = Schema::new(["word", "size"], "d").unwrap();
    let mut random = fastrand::Rng::with_seed(1);
    // The last has more different numbers than a dictionary keeps apart.
    for (count, values) in [(0, 1), (40, 3), (2_000, 400), (70_000, u32::MAX)] {
        let mut row = |_| {
            [
                format!("w{}", random.u32(..values.min(300))),
                random.u32(..values).to_string(),
                random.bool().to_string(),
            ]
        };
        let rows: Vec<[String; 3]> = (0..count).map(&mut row).collect();
        let (mut plain, mut batched) = (TableBuilder::new(&schema), TableBuilder::new(&schema));
        let (mut plain_counts, mut counts) = (
            TableAccumulator::new(&schema),
            TableAccumulator::new(&schema),
        );
        let (mut plain_survey, mut survey) = (
            SchemaAccumulator::new(&schema),
            SchemaAccumulator::new(&schema),
        );
        for row in &rows {
            plain_survey.add(row).unwrap();
            plain.add(row).unwrap();
            plain_counts.add(row).unwrap();
        }
        for batch in rows.chunks(1 + count / 7) {
            survey
                .add_columns([0, 1, 2].map(|index| column(batch, index)))
                .unwrap();
            batched
                .add_columns([0, 1, 2].map(|index| column(batch, index)))
                .unwrap();
            counts
                .add_columns([0, 1, 2].map(|index| column(batch, index)))
                .unwrap();
        }
        assert_eq!(survey.finish(), plain_survey.finish());
        assert!(batched.finish() == plain.finish());
        assert!(counts.finish() == plain_counts.finish());
    }
}

#[test]
fn a_batch_that_fails_is_left_out_whole() {
    let cuts = Grouping::Cuts("2".parse::<Cuts>().unwrap());
    let schema = Schema::new(["word", "size"], "d")
        .unwrap()
        .grouping("size", cuts)
        .unwrap();
    let mut builder = TableBuilder::new(&schema);
    builder.add(["u", "1", "yes"]).unwrap();
    let before = builder.clone().finish();
    let faulty: [&[&[&str]]; 3] = [
        &[&["v", "w"], &["3", "big"], &["no", "no"]],
        &[&["v", "w"], &["3", "4"], &["no"]],
        &[&["v", "w"], &["3", "4"]],
    ];
    for columns in faulty {
        assert!(builder.add_columns(columns.iter().copied()).is_err());
        assert_eq!(builder.clone().finish(), before);
    }
}
