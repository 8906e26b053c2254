"""Fuzz one of the parsers, and keep the shortest input for each kind of fault.

    pip install atheris
    python benchmarks/fuzz.py orders|paste|mail|file|names [--minutes 10] [--folder build/fuzz]
    python benchmarks/fuzz.py file --replay build/fuzz/file/faults/*

What counts as a fault is in tests/support/oracles.py, and the first inputs are in samples.py.
More can be put in FOLDER/TARGET/corpus. It exits 1 if it found a fault.
"""

import argparse
import os
import sys
import time
import traceback
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

SLOW_SECONDS = 3  # of CPU, instrumented
LONGEST = {"orders": 4_000, "paste": 8_000, "mail": 16_000, "file": 16_000, "names": 120}


def as_bytes(text):
    return text.encode(errors="surrogateescape")


class Run:
    def __init__(self, check, faults, seconds):
        self.check, self.faults, self.seconds = check, faults, seconds
        self.began = time.process_time()
        self.executions = 0
        self.shortest = {}

    def __call__(self, data):
        began = time.process_time()
        try:
            self.check(data)
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            self.keep(f"{type(error).__name__}-{Path(place.filename).stem}-{place.lineno}", data)
        if time.process_time() - began > SLOW_SECONDS:
            self.keep("slow", data)
        self.executions += 1
        if time.process_time() - self.began > self.seconds:
            self.finish()

    def keep(self, kind, data):
        if len(data) < self.shortest.get(kind, sys.maxsize):
            self.shortest[kind] = len(data)
            (self.faults / kind).write_bytes(data)

    def finish(self):
        print(
            f"{self.executions:,} executions in {self.seconds / 60:g} minutes of CPU."
            f" Faults: {sorted(self.shortest) or 'none'}",
            flush=True,
        )
        os._exit(bool(self.shortest))  # libFuzzer takes SystemExit for a crash


def fuzz(target, folder, minutes):
    import atheris

    with atheris.instrument_imports(include=["modassist"]):
        from support.oracles import CHECKS, as_text
        from support.samples import Samples

        samples = Samples(target)

        def mutate(data, most, seed):
            random = Random(seed)
            if random.random() < 0.3:
                return atheris.Mutate(data, most)
            return as_bytes(samples.spoiled(as_text(data), random))[:most]

        corpus, faults = folder / "corpus", folder / "faults"
        for each in (corpus, faults):
            each.mkdir(parents=True, exist_ok=True)
        for at, text in enumerate(samples.texts):
            (corpus / f"sample-{at}").write_bytes(as_bytes(text))
        flags = [f"-max_len={LONGEST[target]}", "-len_control=0", "-timeout=120", "-verbosity=0"]
        atheris.Setup(
            [sys.argv[0], str(corpus), f"-artifact_prefix={faults}/", *flags],
            Run(CHECKS[target], faults, minutes * 60),
            custom_mutator=mutate,
        )
        atheris.Fuzz()


def replay(target, paths):
    from support.oracles import CHECKS

    failed = False
    for path in paths:
        began = time.process_time()
        try:
            CHECKS[target](path.read_bytes())
        except Exception:
            traceback.print_exc(limit=-3, file=sys.stdout)
            failed = True
        print(f"{path}: {time.process_time() - began:.2f} s")
    sys.exit(failed)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("target", choices=LONGEST)
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--folder", type=Path, default=Path("build/fuzz"))
    parser.add_argument("--replay", type=Path, nargs="+", metavar="INPUT")
    arguments = parser.parse_args()
    if arguments.replay:
        replay(arguments.target, arguments.replay)
    fuzz(arguments.target, arguments.folder / arguments.target, arguments.minutes)
