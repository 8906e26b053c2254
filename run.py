"""Install modassist into .venv beside this file, then run the tests or any modassist command.

python run.py demo
python run.py test
"""

import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")


def main(arguments: list[str]) -> int:
    testing = arguments[:1] == ["test"]
    if not PYTHON.exists():
        venv.create(ENVIRONMENT, with_pip=True)
    print("Installing modassist...", file=sys.stderr)
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if status := subprocess.call([*pip, "--editable", ".[test]" if testing else "."], cwd=ROOT):
        return status
    if testing:
        return subprocess.call([PYTHON, "-m", "pytest", "-q", "-nauto", *arguments[1:]], cwd=ROOT)
    return subprocess.call([PYTHON, "-m", "modassist", *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
