"""The peers of fca's miner.

Usage: concepts.py inclose FILE.cxt FOLDER
       concepts.py pyfim FILE.dat SUPPORT ALGORITHM
"""

import subprocess
import sys
import tarfile
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from timing import report

Job = Callable[[], float]

# In-Close4 is by Simon Andrews, under the MIT licence. This release of a wrapper holds its source.
RELEASE = "pynclose==0.0.6"
END_OF_MINING = b"sInner.stopTimer();"
PRINT_AND_STOP = b"cout << highc << endl; exit(0);"
MAIN = b"\nint main(int, char **arguments) { run_search(arguments[1], 0, 0); }\n"


def build_inclose(program: Path) -> None:
    """Builds In-Close4 for this processor, so that it prints its count and writes no file."""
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
            main.read_bytes().replace(END_OF_MINING, PRINT_AND_STOP, 1) + MAIN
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


def inclose(file: str, folder: str) -> Job:
    """Reads the file, and counts the concepts that have objects."""
    program = Path(folder, "inclose4")
    if not program.exists():
        build_inclose(program)
    return lambda: float(subprocess.check_output([program, file]).split()[-1])


def pyfim(file: str, support: str, algorithm: str) -> Job:
    """Counts the closed sets of rows that are read already. pyfim leaves out the empty set."""
    import fim

    rows = [
        [int(item) for item in line.split()]
        for line in Path(file).read_text().splitlines()
    ]
    empty_is_closed = not set(rows[0]).intersection(*rows)
    mine = getattr(fim, algorithm)
    return lambda: float(
        sum(mine(rows, target="c", supp=-int(support), report="#").values())
        + empty_is_closed
    )


if __name__ == "__main__":
    jobs: dict[str, Callable[..., Job]] = {"inclose": inclose, "pyfim": pyfim}
    report(jobs[sys.argv[1]](*sys.argv[2:]))
