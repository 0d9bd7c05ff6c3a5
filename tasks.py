"""Run a task in an environment of its own, on Linux, macOS or Windows: python tasks.py demo"""

# An old Python must be able to parse this file, so that it can hand over to a newer one.
import argparse
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

OLDEST = (3, 11)
ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")

PYTEST = "--quiet", "--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal"

# The tests that reach a kernel. `test_budgets` runs every feature with spilling.
KERNEL_TESTS = "kernels text counting weighting factorize studies test_budgets.py"

# The folders whose tests are all fast, and the central file of each other part of the core.
QUICK_TESTS = """
    counting data engines evaluation formats models released search weighting
    cli/test_commands.py factorize/test_solvers.py storage/test_folders.py
    studies/test_compare.py text/test_reading.py
"""


def run(program, *arguments, **variables):
    command = [str(PROGRAMS / program), *arguments]
    if status := subprocess.call(command, cwd=ROOT, env={**os.environ, **variables}):
        sys.exit(status)


def install(extra=""):
    """A mark is left only once pip succeeds, so an environment that failed is made again."""
    project = (ROOT / "pyproject.toml").read_bytes()
    mark = ENVIRONMENT / f".installed-{extra or 'firth'}"
    usable = any(ENVIRONMENT.glob(".installed-*")) and shutil.which("python", path=str(PROGRAMS))
    if usable and mark.exists() and mark.read_bytes() == project:
        return
    print(f"Installing into {ENVIRONMENT}.", file=sys.stderr, flush=True)
    if not usable and Path(sys.prefix).resolve() != ENVIRONMENT:
        venv.create(ENVIRONMENT, clear=True, symlinks=os.name != "nt", with_pip=True)
    run("python", "-m", "pip", "install", "--quiet", "--editable", f".[{extra}]" if extra else ".")
    mark.write_bytes(project)


def demo(*arguments):
    """Train on the prose of Python's standard library, and ask it questions."""
    install()
    run("python", "-m", "firth", "demo", *arguments)


def quick(*arguments):
    """Test the core in about a minute, with no PyTorch, spaCy, Dask or browser."""
    install("quick")
    paths = [f"tests/{name}" for name in QUICK_TESTS.split()]
    run("python", "-m", "pytest", *PYTEST, *paths, *arguments)


def test(*arguments):
    """Run all the tests. Further arguments go to pytest."""
    install("dev")
    run("python", "-m", "pytest", *PYTEST, *arguments)


def lint():
    """Check style, types, the layers of imports, and that private names stay in their package."""
    install("dev")
    run("ruff", "check", ".")
    run("ruff", "format", "--check", ".")
    run("mypy")
    run("lint-imports")
    run("python", "tools/private_names.py")


def bounds(*arguments):
    """Run the kernels' tests with every array access checked."""
    install("dev")
    paths = arguments or [f"tests/{name}" for name in KERNEL_TESTS.split()]
    run("python", "-m", "pytest", *PYTEST, *paths, NUMBA_BOUNDSCHECK="1")


def generate():
    """Write the type stub and the reference pages from the source."""
    install("dev")
    run("python", "tools/generate.py")


def docs():
    """Build the manual as a site, in site/."""
    install("dev")
    run("mkdocs", "build", "--strict", "--quiet")


def hand_over():
    """The python3 that comes with macOS is too old, and a newer one often lies beside it."""
    for minor in range(OLDEST[1] + 9, OLDEST[1] - 1, -1):
        if newer := shutil.which(f"python3.{minor}"):
            sys.exit(subprocess.call([newer, *sys.argv]))
    sys.exit(f"Firth needs Python 3.{OLDEST[1]} or later, and this is {sys.version.split()[0]}.")


def main():
    if sys.version_info < OLDEST:
        hand_over()
    tasks = {task.__name__: task for task in (demo, quick, test, lint, bounds, generate, docs)}
    listing = "\n".join(f"  {name:10}{task.__doc__}" for name, task in tasks.items())
    parser = argparse.ArgumentParser(
        description=__doc__, epilog=listing, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("task", choices=tasks)
    parser.add_argument("arguments", nargs=argparse.REMAINDER)
    given = parser.parse_args()
    tasks[given.task](*given.arguments)


if __name__ == "__main__":
    main()
