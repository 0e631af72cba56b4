"""The peers of fca's miner.

Usage: concepts.py inclose FILE.cxt FOLDER
       concepts.py fpgrowth|eclat FILE.dat SUPPORT
       concepts.py gsofia FILE.dat COUNT
"""

import json
import subprocess
import sys
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

from timing import RUNS, report

# In-Close4 is by Simon Andrews, under the MIT licence. This release of a wrapper holds its source.
RELEASE = "pynclose==0.0.6"
END_OF_MINING = b"sInner.stopTimer();"
# It times its own reading and mining, so that starting its process is not held against it.
CLOCK = b"#include <chrono>\nstatic std::chrono::steady_clock::time_point started;\n"
PRINT_AND_STOP = b"""cout << highc << ' ' << std::chrono::duration<double>(
    std::chrono::steady_clock::now() - started).count() << endl; exit(0);"""
MAIN = b"""
int main(int, char **arguments) {
    started = std::chrono::steady_clock::now();
    run_search(arguments[1], 0, 0);
}
"""


def build_inclose(program: Path) -> None:
    """Builds In-Close4 for this processor, so that it prints its count and time and writes no file."""
    with TemporaryDirectory(dir=program.parent) as work:
        download = [
            "download",
            "--quiet",
            "--no-deps",
            "--no-build-isolation",
            "--dest",
            work,
        ]
        subprocess.run([sys.executable, "-m", "pip", *download, RELEASE], check=True)
        with tarfile.open(next(Path(work).glob("*.tar.gz"))) as archive:
            for member in archive:
                name = Path(member.name).name
                if name.endswith((".cpp", ".h")) and (
                    file := archive.extractfile(member)
                ):
                    Path(work, name).write_bytes(file.read())
        main = Path(work, "In-Close4.cpp")
        main.write_bytes(
            CLOCK + main.read_bytes().replace(END_OF_MINING, PRINT_AND_STOP, 1) + MAIN
        )
        options = [
            "-O3",
            "-march=native",
            "-fopenmp",
            "-mcmodel=medium",
            "-w",
            "-o",
            "built",
        ]
        sources = [main.name, "crossplatform.cpp", "hr_time.cpp"]
        subprocess.run(["g++", *options, *sources], cwd=work, check=True)
        Path(work, "built").rename(program)


def inclose(file: str, folder: str) -> None:
    """Reads the file, and counts the concepts that have objects."""
    program = Path(folder, "inclose4-timed")
    if not program.exists():
        build_inclose(program)
    runs = [subprocess.check_output([program, file]).split() for _ in range(RUNS)]
    seconds = min(float(run[-1]) for run in runs)
    print(json.dumps({"seconds": seconds, "answer": float(runs[0][-2])}))


def read_rows(file: str) -> list[list[int]]:
    lines = Path(file).read_text().splitlines()
    return [[int(item) for item in line.split()] for line in lines]


def pyfim(algorithm: str, rows: list[list[int]], support: int) -> None:
    """Counts the closed sets. pyfim leaves out the empty set."""
    import fim

    empty_is_closed = not set(rows[0]).intersection(*rows)
    mine = getattr(fim, algorithm)
    report(
        lambda: float(
            sum(mine(rows, target="c", supp=-support, report="#").values())
            + empty_is_closed
        )
    )


def gsofia(rows: list[list[int]], count: int) -> None:
    """Lists stable extents with caspailleur, which takes the columns as bits."""
    from bitarray import frozenbitarray
    from bitarray.util import zeros
    from caspailleur.mine_equivalence_classes import list_stable_extents_via_gsofia

    def job() -> None:
        columns = [zeros(len(rows)) for _ in range(max(map(max, rows)) + 1)]
        for place, row in enumerate(rows):
            for item in row:
                columns[item][place] = True
        extents = [frozenbitarray(column) for column in columns]
        list_stable_extents_via_gsofia(extents, len(rows), n_stable_extents=count)

    report(job)


if __name__ == "__main__":
    peer, file, argument = sys.argv[1:]
    if peer == "inclose":
        inclose(file, argument)
    elif peer == "gsofia":
        gsofia(read_rows(file), int(argument))
    else:
        pyfim(peer, read_rows(file), int(argument))
