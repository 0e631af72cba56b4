//! Tables for the generated pages.

/// A Markdown table, followed by a blank line.
pub(crate) fn table<const N: usize>(
    header: [&str; N],
    rows: impl IntoIterator<Item = [String; N]>,
) -> String {
    let line = |cells: [String; N]| {
        format!(
            "| {} |\n",
            cells.map(|cell| cell.replace('|', "\\|")).join(" | ")
        )
    };
    let body: String = rows.into_iter().map(line).collect();
    format!(
        "{}|{}\n{body}\n",
        line(header.map(str::to_owned)),
        "---|".repeat(N)
    )
}
