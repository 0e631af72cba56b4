//! Runs the commands that the README, the manual and each `--help` show.

use std::fs;
use std::path::{Path, PathBuf};

use softlattice::Terminal;

/// A command of a `console` block, and the lines below it.
struct Example {
    page: PathBuf,
    command: String,
    shown: Vec<String>,
}

fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.is_file())
}

fn examples(page: &Path) -> Vec<Example> {
    let text = fs::read_to_string(page).unwrap().replace("\\\n", "");
    let mut examples: Vec<Example> = Vec::new();
    for block in text.split("```console\n").skip(1) {
        for line in block.lines().take_while(|&line| line != "```") {
            match line.strip_prefix("$ ") {
                Some(command) => examples.push(Example {
                    page: page.into(),
                    command: command.into(),
                    shown: Vec::new(),
                }),
                None => examples.last_mut().unwrap().shown.push(line.into()),
            }
        }
    }
    examples
}

/// The standard output of a command line, or its standard error if it fails.
fn run(command: &str) -> Result<String, String> {
    let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
    let words = shlex::split(command).unwrap();
    assert_eq!(words[0], "softlattice", "{command}");
    match softlattice::run(words, Terminal::default(), &mut stdout, &mut stderr) {
        0 => Ok(String::from_utf8(stdout).unwrap()),
        _ => Err(String::from_utf8(stderr).unwrap()),
    }
}

/// A line `...` stands for any number of lines.
fn matches(shown: &[String], printed: &[&str]) -> bool {
    match (shown, printed) {
        ([dots, rest @ ..], _) if dots == "..." => {
            (0..=printed.len()).any(|skip| matches(rest, &printed[skip..]))
        }
        ([first, rest @ ..], [line, lines @ ..]) => first == line && matches(rest, lines),
        _ => shown.is_empty() && printed.is_empty(),
    }
}

/// One test, because it changes the folder that the whole process works in.
#[test]
fn the_commands_do_what_is_shown() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let copy = tempfile::tempdir().unwrap();
    std::env::set_current_dir(&copy).unwrap();
    fs::create_dir_all("docs/examples").unwrap();
    for file in files_in(&root.join("docs/examples")) {
        fs::copy(&file, file.strip_prefix(root).unwrap()).unwrap();
    }

    let mut faults = Vec::new();
    let pages = files_in(&root.join("docs"))
        .filter(|path| path.extension().is_some_and(|ending| ending == "md"));
    let readmes = ["README.md", "crates/softlattice/README.md"].map(|page| root.join(page));
    let examples: Vec<Example> = pages
        .chain(readmes)
        .flat_map(|page| examples(&page))
        .collect();
    assert!(!examples.is_empty());
    for Example {
        page,
        command,
        shown,
    } in examples
    {
        let (Ok(printed) | Err(printed)) = run(&command);
        if !matches(&shown, &printed.lines().collect::<Vec<_>>()) {
            faults.push(format!("{}: `{command}` prints\n{printed}", page.display()));
        }
    }

    let picture = "docs/animals.svg";
    if fs::read(picture).unwrap() != fs::read(root.join(picture)).unwrap() {
        faults.push(format!("{picture} is not what the README's command draws"));
    }

    let overview = run("softlattice --help").unwrap();
    let listed = overview
        .lines()
        .skip_while(|&line| line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    let names = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    for name in names.filter(|name| !["", "help"].contains(name)) {
        let help = run(&format!("softlattice {name} --help"))
            .unwrap()
            .replace("\\\n", "");
        let shown: Vec<&str> = help
            .lines()
            .map(str::trim)
            .filter(|line| line.starts_with("softlattice "))
            .collect();
        assert!(!shown.is_empty(), "`{name} --help` shows no example");
        faults.extend(
            shown
                .into_iter()
                .filter_map(|command| Some(format!("`{command}` fails: {}", run(command).err()?))),
        );
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
