"""How many small changes to the rules the tests notice, for each game. See docs/mutation.md.

    pip install mutmut==3.10.0 pytest-cov
    python benchmarks/mutation.py [GAME ...] [--share 0.3] [--quick] [--results FILE]

It works on a copy of a commit, so the checkout is never touched.
"""

import argparse
import compileall
import importlib
import json
import multiprocessing
import os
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
NOT_RULES = {"bot", "events", "hints", "names", "notation", "orders", "phrases", "picks", "words"}
TESTS = ["tests/test_cases.py", "tests/rules_review", *(f"tests/{game}" for game in GAMES)]
SLOW = "test_properties or test_random_games"
PATIENCE = 60  # seconds, after which a mutant counts as looping for ever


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
    command += ["--cov=modassist/rules", "--cov-context=test", "--cov-report="]
    subprocess.run(command, check=True, stdout=sys.stderr)
    data = coverage.CoverageData()
    data.read()
    return {
        Path(file).relative_to(Path.cwd()): {
            line: [name.rpartition("|")[0] for name in names if name]
            for line, names in data.contexts_by_lineno(file).items()
        }
        for file in data.measured_files()
    }


def lines_run(lines: dict[int, list[str]]) -> Counter[str]:
    return Counter(name for names in lines.values() for name in names)


def tests_reaching(mutant: Mutant, lines: dict[int, list[str]], of_game: set[str]) -> list[str]:
    """Those that do most in this module come first: they are the likeliest to notice."""
    near = {name for line in mutant.statement for name in lines.get(line, [])}
    counts = lines_run(lines)
    return sorted(of_game if mutant.runs_once else near, key=lambda name: (-counts[name], name))


def all_cases() -> dict[str, tuple[str, dict]]:
    cases = {}
    for path in sorted(Path("tests/cases").glob("*.toml")):
        document = tomllib.loads(path.read_text(encoding="utf-8"))
        for case in document["case"]:
            name = f"tests/test_cases.py::test_case[{path.stem}: {case['name']}]"
            cases[name] = (document["game"], case)
    return cases


def play_cases(cases: list[tuple[str, dict]]) -> None:
    """Without pytest, whose start would take longer than most mutants live."""
    from support.cases import play_case

    for game, case in cases:
        play_case(game, case)


def run_pytest(arguments: list[str]) -> None:
    status = pytest.main(["-x", "-q", "--assert=plain", "-p", "no:cacheprovider", *arguments])
    if status not in (pytest.ExitCode.OK, pytest.ExitCode.NO_TESTS_COLLECTED):
        raise SystemExit(1)


def in_silence(job, argument) -> None:
    sys.stdout = sys.stderr = Path(os.devnull).open("w", encoding="utf-8")  # noqa: SIM115
    job(argument)


def passes(job, argument) -> bool:
    """Run a job in a process of its own, which imports the rules afresh."""
    process = multiprocessing.Process(target=in_silence, args=(job, argument))
    process.start()
    process.join(PATIENCE)
    process.kill()
    process.join()
    return process.exitcode == 0


def rewrite(path: Path, source: bytes) -> None:
    path.write_bytes(source)
    # Python would trust its cache for a change of the same size within the same second.
    compileall.compile_file(path, force=True, quiet=1)


def survives(mutant: Mutant, tests: list[str], cases: dict, slow: list[str]) -> bool:
    others = [name for name in tests if name not in cases]
    source = mutant.path.read_bytes()
    rewrite(mutant.path, mutant.source().encode())
    try:
        return (
            passes(play_cases, [cases[name] for name in tests if name in cases])
            and (not others or passes(run_pytest, others))
            and (not slow or passes(run_pytest, slow))
        )
    finally:
        rewrite(mutant.path, source)


def score(game: str, settings: argparse.Namespace, reached: dict, results: dict) -> None:
    cases = all_cases()
    slow = [] if settings.quick else ["-k", SLOW, f"tests/{game}"]
    if not passes(play_cases, list(cases.values())[:1]) or (slow and not passes(run_pytest, slow)):
        raise SystemExit(f"The tests of {game} fail before anything is changed.")
    made = tried = killed = 0
    of_game = {name for path in rule_modules(game) for name in lines_run(reached.get(path, {}))}
    survived = f"survived in {settings.commit}" + " (quick)" * settings.quick
    for path in rule_modules(game):
        for mutant in mutants_of(path):
            made += 1
            if mutant.lot >= settings.share:
                continue
            tried += 1
            if results.get(mutant.key) not in ("killed", survived):
                tests = tests_reaching(mutant, reached.get(path, {}), of_game)
                results[mutant.key] = survived if survives(mutant, tests, cases, slow) else "killed"
                if settings.results:
                    settings.results.write_text(json.dumps(results, indent=0), encoding="utf-8")
            if results[mutant.key] == "killed":
                killed += 1
            else:
                print(f"survived: {mutant}", flush=True)
    print(f"{game}: {killed} of {tried} killed ({killed / max(tried, 1):.1%}), out of {made} made")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("games", nargs="*", default=GAMES, metavar="GAME", help=", ".join(GAMES))
    parser.add_argument("--share", type=float, default=1, help="try this share of the mutants")
    parser.add_argument("--commit", default="HEAD", type=lambda name: git("rev-parse", name))
    parser.add_argument("--quick", action="store_true", help="leave out the property tests")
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
        compileall.compile_dir(folder, quiet=1)
        importlib.import_module("support.cases")  # loads no game; forked children inherit it
        for game in settings.games:
            score(game, settings, reached, results)
        os.chdir(CHECKOUT)


if __name__ == "__main__":
    main()
