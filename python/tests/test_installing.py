"""Every way to install, each from an empty environment outside the checkout.

All builds share the checkout's target folder. They use the dev profile, whose dependencies are
already compiled there, unless HANOIGRAPH_TEST_RELEASE=1 asks for the builds that users get.
"""

import os
import shutil
import subprocess
import sys
import tarfile
import tomllib
import venv
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
IS_RELEASE = os.environ.get("HANOIGRAPH_TEST_RELEASE") == "1"
ENVIRONMENT = {
    "CARGO_TARGET_DIR": str(ROOT / "target"),
    "MATURIN_PEP517_ARGS": "" if IS_RELEASE else "--profile dev",
    # With an interpreter of its own for each build, PyO3 would be compiled each time.
    "PYO3_PYTHON": sys.executable,
    **{name: value for name, value in os.environ.items() if name != "PYTHONPATH"},
}
START, GOAL, LENGTH = "142314441224", "142114212441", "52"
PROGRAM = f"""
import hanoigraph, importlib.resources, sys
assert hanoigraph.__file__.startswith(sys.prefix)
for name in "py.typed", "_native.pyi":
    assert (importlib.resources.files(hanoigraph) / name).is_file()
puzzle = hanoigraph.Puzzle(pegs=4)
solution = puzzle.solve("{START}", "{GOAL}")
assert puzzle.check(solution, "{START}", "{GOAL}", distances=False)
assert puzzle.census(disks=3).sum() == 64 and solution.draw().svg()
print(solution.length)
"""


def run(*command, cwd):
    ended = subprocess.run(command, cwd=cwd, env=ENVIRONMENT, capture_output=True, text=True)
    assert ended.returncode == 0, ended.stdout + ended.stderr
    return ended.stdout.strip()


def check_command(folder):
    job = "distance", "-p", "4", "--from", START, "--to", GOAL
    assert run(folder / "bin" / "hanoi", *job, cwd=folder) == LENGTH


def check_pip(source, folder):
    venv.create(folder)
    python = folder / "bin" / "python"
    run(
        sys.executable,
        "-m",
        "pip",
        "--python",
        python,
        "install",
        "--no-compile",
        source,
        cwd=folder,
    )
    assert run(python, "-c", PROGRAM, cwd=folder) == LENGTH
    check_command(folder)


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """The checkout's wheel. Cargo takes the sdist's old files for built, so this comes first."""
    folder = tmp_path_factory.mktemp("wheel")
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", ROOT, cwd=folder)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def repository(tmp_path_factory, wheel):
    """A repository of the files as they are now, committed or not."""
    folder = tmp_path_factory.mktemp("repository")
    shutil.copytree(
        ROOT,
        folder,
        symlinks=True,
        ignore=shutil.ignore_patterns("target", ".git", "node_modules", ".venv"),
        dirs_exist_ok=True,
    )
    git = "git", "-c", "user.name=test", "-c", "user.email=test@localhost"
    for words in ["init"], ["add", "."], ["commit", "--no-verify", "--no-gpg-sign", "-m", "Test"]:
        run(*git, *words, cwd=folder)
    return folder


def test_wheel(wheel, tmp_path):
    assert "-abi3-" in wheel.name
    check_pip(wheel, tmp_path)


def test_sdist(wheel, tmp_path):
    run(sys.executable, "-m", "maturin", "sdist", "--out", tmp_path, cwd=ROOT)
    (sdist,) = tmp_path.glob("*.tar.gz")
    with tarfile.open(sdist) as files:
        top = sdist.name.removesuffix(".tar.gz")
        profiles = tomllib.load(files.extractfile(f"{top}/Cargo.toml"))["profile"]
    assert profiles == tomllib.loads((ROOT / "Cargo.toml").read_text())["profile"]
    check_pip(sdist, tmp_path / "environment")


def test_pip_from_git(repository, tmp_path, monkeypatch):
    # Dated back like the sdist's, the clone's files count as built: they are the wheel's own.
    hook = tmp_path / "template" / "hooks" / "post-checkout"
    hook.parent.mkdir(parents=True)
    hook.write_text("#!/bin/sh\ngit ls-files -z | xargs -0 touch -h -t 200001010000\n")
    hook.chmod(0o755)
    monkeypatch.setitem(ENVIRONMENT, "GIT_TEMPLATE_DIR", str(tmp_path / "template"))
    check_pip(f"git+{repository.as_uri()}", tmp_path / "environment")


def test_cargo_from_git(repository, tmp_path):
    flags = ["--locked", "--root", tmp_path] + ([] if IS_RELEASE else ["--debug"])
    run("cargo", "install", "--git", repository.as_uri(), *flags, cwd=tmp_path)
    check_command(tmp_path)


def test_crates_package_with_their_licences(repository, tmp_path):
    flags = "--workspace", "--exclude", "hanoigraph-python", "--target-dir", tmp_path
    run("cargo", "package", "--no-verify", *flags, cwd=repository)
    crates = list(tmp_path.glob("package/*.crate"))
    assert len(crates) == len(list(ROOT.glob("crates/*/Cargo.toml"))) - 1
    for crate in crates:
        with tarfile.open(crate) as files:
            assert {"LICENSE-APACHE", "LICENSE-MIT"} <= {Path(n).name for n in files.getnames()}
