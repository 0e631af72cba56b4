//! The one output path: formats, files and pipes.

use std::fs;
use std::io::{Read, Write};
use std::process::Stdio;

use rstest::rstest;

use crate::sandbox::Sandbox;

/// A context in which each object lacks one attribute, so that there are 2ⁿ concepts.
fn contranominal(n: usize) -> Sandbox {
    let row = |object| {
        (0..n)
            .filter(|&m| m != object)
            .map(|m| format!("{m} "))
            .collect::<String>()
            + "\n"
    };
    Sandbox::new().with("c.dat", (0..n).map(row).collect::<String>())
}

#[test]
fn a_table_shows_its_head_and_the_other_formats_everything() {
    let sandbox = contranominal(8);
    let table = sandbox.run("concepts c.dat").ok();
    assert!(table.lines().count() < 70 && table.contains("60 of 256 rows; --format csv"));
    assert_eq!(
        sandbox
            .run("concepts c.dat --format csv")
            .ok()
            .lines()
            .count(),
        257
    );
    assert_eq!(
        sandbox.json("concepts c.dat")["concepts"]
            .as_array()
            .unwrap()
            .len(),
        256
    );
}

#[rstest]
#[case("out.csv", "csv")]
#[case("OUT.JSON", "json")]
#[case("out.txt", "table")]
fn a_file_takes_its_format_from_its_extension(#[case] name: &str, #[case] format: &str) {
    let sandbox = contranominal(3);
    assert_eq!(sandbox.run(&format!("concepts c.dat -o {name}")).ok(), "");
    assert_eq!(
        sandbox.read(name),
        sandbox
            .run(&format!("concepts c.dat --format {format}"))
            .ok()
    );
}

#[test]
fn an_output_that_cannot_be_written_is_refused_first() {
    let sandbox = contranominal(3).with("t.csv", ",a\ng,X\n");
    sandbox
        .run("concepts c.dat -o out.svg")
        .misused(&["cannot write .svg", ".json"]);
    sandbox
        .run("concepts c.dat -o out.csv --format json")
        .misused(&["disagrees"]);
    sandbox
        .run("concepts c.dat -o nowhere/out.csv")
        .refused(&["no folder nowhere"]);
    sandbox
        .run("concepts t.csv -o ./t.csv")
        .refused(&["is an input"]);
    assert_eq!(sandbox.read("t.csv"), ",a\ng,X\n");
}

#[test]
fn a_failed_or_interrupted_run_leaves_the_old_file() {
    let sandbox = contranominal(40).with("out.csv", "old");
    sandbox
        .run("lattice c.dat --limit 10 -o out.csv")
        .refused(&["more than 10", "--limit"]);

    let mut endless = sandbox
        .command("concepts c.dat --limit 10 -o out.csv")
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // The remark that the concepts stream comes once the file has been started.
    endless
        .stderr
        .as_mut()
        .unwrap()
        .read_exact(&mut [0])
        .unwrap();
    endless.kill().unwrap();
    endless.wait().unwrap();
    assert_eq!(sandbox.read("out.csv"), "old");
    assert_eq!(fs::read_dir(sandbox.path("")).unwrap().count(), 2);
}

#[rstest]
fn an_early_failure_prints_no_partial_result(#[values("csv", "json", "table")] format: &str) {
    let sandbox = Sandbox::new().with("t.csv", "id,a\nu,yes\nv,maybe\n");
    let run = sandbox.run(&format!(
        "triage t.csv --terms no,yes --alpha 1 --beta 0 --format {format}"
    ));
    assert_eq!(run.stdout, "");
    run.refused(&["line 3", "`maybe`"]);
}

#[rstest]
fn a_closed_pipe_ends_the_run_quietly(#[values("csv", "json")] format: &str) {
    let sandbox = contranominal(40);
    let mut command = sandbox.command(&format!("concepts c.dat --limit 10 --format {format}"));
    let mut endless = command
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    endless
        .stdout
        .take()
        .unwrap()
        .read_exact(&mut [0; 100])
        .unwrap();
    let ending = endless.wait_with_output().unwrap();
    assert!(ending.status.success() && !String::from_utf8_lossy(&ending.stderr).contains("error"));
}

#[test]
fn names_stay_text_and_read_back_equal() {
    let names = [
        "=1+1",
        "'=2",
        "@a",
        "-x",
        "+1",
        "<b>",
        "say \"hi\", 5%",
        r"a\b;c",
        "\u{1b}[31m",
    ];
    let cxt = format!(
        "B\n\n9\n9\n\n{0}\n{0}\n{1}",
        names.join("\n"),
        "X.......X\n".repeat(9)
    );
    let sandbox = Sandbox::new().with("c.cxt", &cxt);
    sandbox.run("convert c.cxt -o c.csv").ok();
    assert!(
        sandbox
            .read("c.csv")
            .contains(",'=1+1,''=2,'@a,'-x,+1,<b>,")
    );
    sandbox.run("convert c.csv -o back.cxt").ok();
    assert_eq!(sandbox.read("back.cxt"), cxt);
    assert!(!sandbox.run("concepts c.cxt").ok().contains('\u{1b}'));
}

#[rstest]
fn completions_name_the_commands(#[values("bash", "zsh", "fish", "powershell")] shell: &str) {
    assert!(
        Sandbox::new()
            .run(&format!("completions {shell}"))
            .ok()
            .contains("implications")
    );
}

#[test]
fn a_result_replaces_no_input_and_no_other_result() {
    let table = "a,d\nu,yes\nv,no\n";
    let sandbox = Sandbox::new().with("t.csv", table);
    fs::hard_link(sandbox.path("t.csv"), sandbox.path("twin.csv")).unwrap();
    sandbox
        .pipe("t.csv", "reduct - --decision d -o t.csv")
        .refused(&["t.csv is an input"]);
    sandbox
        .run("reduct t.csv --decision d -o twin.csv")
        .refused(&["twin.csv is an input"]);
    sandbox
        .run(
            "decide t.csv --decision d --target yes --losses 0,2,6,8,2,0 --save m.json -o ./m.json",
        )
        .refused(&["another result"]);
    assert_eq!(sandbox.read("t.csv"), table);
    assert!(!sandbox.path("m.json").exists());
}

#[test]
fn a_closed_standard_error_does_not_end_the_run() {
    let sandbox = Sandbox::new()
        .with("t.csv", "Title\nid,a\np,u\n")
        .with("out.csv", "old");
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let status = sandbox
        .command("lattice t.csv --scale -o out.csv")
        .stderr(writer)
        .status();
    assert!(status.unwrap().success());
    assert!(sandbox.read("out.csv").contains("a=u"));
}

#[cfg(target_os = "linux")]
#[test]
fn streams_and_links_are_written_through() {
    let sandbox = contranominal(3).with("log", "earlier\n");
    let log = || {
        fs::File::options()
            .append(true)
            .open(sandbox.path("log"))
            .unwrap()
    };
    let count = |path| sandbox.command(&format!("concepts c.dat --count -o {path}"));
    assert!(
        count("/dev/stdout")
            .stdout(log())
            .status()
            .unwrap()
            .success()
    );
    assert!(
        count("/dev/stderr")
            .stderr(log())
            .status()
            .unwrap()
            .success()
    );
    assert_eq!(sandbox.read("log"), "earlier\n8\n8\n");

    std::os::unix::fs::symlink("new.txt", sandbox.path("link.txt")).unwrap();
    sandbox.run("concepts c.dat --count -o link.txt").ok();
    assert_eq!(sandbox.read("new.txt"), "8\n");
    sandbox
        .run("concepts c.dat -o /dev/full")
        .refused(&["cannot write /dev/full"]);
}

#[test]
fn a_killed_run_leaves_no_spool() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("concepts -");
    let mut waiting = command
        .env("TMPDIR", sandbox.path(""))
        .stdin(Stdio::piped())
        .spawn()
        .unwrap();
    // This is more than the spool keeps in memory and the pipe holds together.
    let rows = "p,X\n".repeat(600_000);
    waiting
        .stdin
        .as_mut()
        .unwrap()
        .write_all(rows.as_bytes())
        .unwrap();
    waiting.kill().unwrap();
    waiting.wait().unwrap();
    assert_eq!(fs::read_dir(sandbox.path("")).unwrap().count(), 0);
}
