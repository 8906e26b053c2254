"""How many small changes to the rules the tests notice, for each game. See docs/testing.md.

    pip install mutmut==3.10.0 pytest-cov
    python benchmarks/mutation.py [GAME ...] [--share 0.3] [--results FILE]

It works on a copy of a commit, so the checkout is never touched.
"""

import argparse
import compileall
import gc
import importlib
import io
import json
import multiprocessing
import os
import py_compile
import resource
import subprocess
import sys
import tempfile
import tomllib
from collections import Counter
from pathlib import Path
from zipfile import ZipFile

import coverage
import pytest
from mutants import Mutant, mutants_of

CHECKOUT = Path(__file__).resolve().parent.parent
GAMES = ["cash_n_guns", "bang", "rival_gangs"]
#: Readers, bots and descriptions, which live beside the rules.
NOT_RULES = {"bot", "moves", "names", "notation", "orders", "topics"}
NOT_RULES |= {"buttons", "events", "meanings", "views"}
TESTS = ["tests/rules", "--ignore=tests/rules/bang/orders", "--ignore=tests/rules/bang/posts"]
SLOW = "test_properties or random_games or whole_games or non_interference or test_messages"
PYTEST = ["-x", "-q", "--assert=plain", "--tb=no", "-p", "no:cacheprovider"]
PATIENCE = 45  # seconds of processor time, after which a mutant counts as looping for ever
MEMORY = 2**30
ON_IMPORT = ""  # what coverage names in place of a test


def git(*arguments: str | Path) -> str:
    return subprocess.check_output(["git", *arguments], cwd=CHECKOUT, text=True).strip()


def copy_commit(commit: str, folder: Path) -> None:
    archive = folder / "commit.zip"
    git("archive", "--output", archive, commit)
    with ZipFile(archive) as files:
        files.extractall(folder)


def rule_modules(game: str) -> list[Path]:
    paths = sorted(Path("modassist/rules", game).rglob("*.py"))
    return [path for path in paths if not NOT_RULES & {path.stem, path.parent.name}]


def tests_by_line() -> dict[Path, dict[int, list[str]]]:
    """Run the quick tests unchanged, and note which of them reach each line of each file."""
    folders = [path for path in TESTS if Path(path).exists()]
    command = [sys.executable, "-m", "pytest", "-q", "-k", f"not ({SLOW} or phrasing)", *folders]
    command += ["--cov=modassist/rules", "--cov=tests", "--cov-context=test", "--cov-report="]
    subprocess.run(command, check=True, stdout=sys.stderr)
    data = coverage.CoverageData()
    data.read()
    return {
        Path(file).relative_to(Path.cwd()): {
            line: [name.rpartition("|")[0] for name in names]
            for line, names in data.contexts_by_lineno(file).items()
        }
        for file in data.measured_files()
    }


def lines_run(lines: dict[int, list[str]]) -> Counter[str]:
    return Counter(name for names in lines.values() for name in names if name != ON_IMPORT)


def tests_reaching(mutant: Mutant, lines: dict[int, list[str]], of_game: set[str]) -> list[str]:
    """Those that do most in this module come first: they are the likeliest to notice."""
    near = {name for line in mutant.statement for name in lines.get(line, [])}
    counts = lines_run(lines)
    tests = of_game if mutant.runs_once or ON_IMPORT in near else near
    return sorted(tests, key=lambda name: (-counts[name], name))


def all_cases() -> dict[str, tuple[str, dict]]:
    cases = {}
    for path in sorted(Path("tests/cases").glob("*/*.toml")):
        document = tomllib.loads(path.read_text(encoding="utf-8"))
        for case in document["case"]:
            label = f"{document['game']} {path.stem}: {case['name']}"
            name = f"tests/rules/test_cases.py::test_case[{label}]"
            cases[name] = (document["game"], case)
    return cases


def run_tests(tests: list[str], cases: dict) -> bool:
    """Cases come first, and without pytest, whose start takes longer than most mutants live."""
    from support.cases import position, run_script

    for game, case in (cases[name] for name in tests if name in cases):
        run_script(position(game, **case), case["script"])
    others = [name for name in tests if name not in cases]
    return not others or pytest.main([*PYTEST, *others]) == pytest.ExitCode.OK


def passes(tests: list[str], cases: dict, seconds: int = PATIENCE) -> bool:
    """Run tests in a fork, which imports the rules afresh."""

    def job() -> None:
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
        sys.stdout = sys.stderr = io.StringIO()
        sys.exit(not run_tests(tests, cases))

    process = multiprocessing.get_context("fork").Process(target=job)
    process.start()
    process.join()
    return process.exitcode == 0


def rewrite(path: Path, source: str) -> None:
    path.write_text(source, encoding="utf-8")
    # Python would trust its cache for a change of the same size within the same second.
    py_compile.compile(str(path), doraise=True)


def survives(mutant: Mutant, tests: list[str], cases: dict) -> bool:
    source = mutant.path.read_text(encoding="utf-8")
    rewrite(mutant.path, mutant.source())
    try:
        return passes(tests, cases)
    finally:
        rewrite(mutant.path, source)


def preload() -> None:
    """Import all that the tests need but the games, so that each fork starts at once."""
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    compileall.compile_dir(".", quiet=1)
    for name in ("support.cases", "modassist.game", "pdb", "jinja2.sandbox"):
        importlib.import_module(name)
    gc.freeze()


def score(game: str, settings: argparse.Namespace, reached: dict, results: dict) -> None:
    cases = all_cases()
    paths = rule_modules(game)
    # A test that only reads a constant runs no line of the rules, so it goes by its file.
    own = [*paths, *Path("tests/rules", game).glob("*.py")]
    of_game = {name for path in own for name in lines_run(reached.get(path, {}))}
    if not passes(sorted(of_game), cases, PATIENCE * 2 // 3):
        raise SystemExit(f"The tests of {game} fail, or are too slow, before anything is changed.")
    made = sorted((each for path in paths for each in mutants_of(path)), key=lambda each: each.lot)
    tried = [mutant for mutant in made if mutant.lot < settings.share]
    survived = f"survived in {settings.commit}"
    for mutant in tried:
        if results.get(mutant.key) not in ("killed", survived):
            tests = tests_reaching(mutant, reached.get(mutant.path, {}), of_game)
            results[mutant.key] = survived if survives(mutant, tests, cases) else "killed"
            if settings.results:
                settings.results.write_text(json.dumps(results, indent=0), encoding="utf-8")
        if results[mutant.key] == survived:
            print(f"survived: {mutant}", flush=True)
    killed = sum(results[mutant.key] == "killed" for mutant in tried)
    print(f"{game}: {killed} of {len(tried)} killed, out of {len(made)} made", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("games", nargs="*", default=GAMES, metavar="GAME", help=", ".join(GAMES))
    parser.add_argument("--share", type=float, default=1, help="try this share of the mutants")
    parser.add_argument("--commit", default="HEAD", type=lambda name: git("rev-parse", name))
    parser.add_argument(
        "--results",
        type=lambda text: Path(text).resolve(),
        help="keep verdicts here, so that the next run tries only new mutants and survivors",
    )
    settings = parser.parse_args()
    known = settings.results and settings.results.exists()
    results = json.loads(settings.results.read_text(encoding="utf-8")) if known else {}
    with tempfile.TemporaryDirectory() as folder:
        copy_commit(settings.commit, Path(folder))
        os.chdir(folder)
        sys.path[:0] = [folder, str(Path(folder, "tests"))]
        reached = tests_by_line()
        preload()
        for game in settings.games:
            score(game, settings, reached, results)
        os.chdir(CHECKOUT)


if __name__ == "__main__":
    main()
