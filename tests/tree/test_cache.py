"""Machine code is never stale, and a bad cache costs only a compilation."""

import os
import shutil
import subprocess
import sys

import numba
import pytest
from llvmlite.binding import get_host_cpu_name

from tests.runs import ROOT

pytestmark = pytest.mark.skipif(numba.config.DISABLE_JIT, reason="nothing is compiled")

KERNEL = """from package.callee import answer
from package.jit import kernel

@kernel
def outer():
    return answer()
"""
CALLEE = "from package.jit import inline\n\n@inline\ndef answer():\n    return {}\n"


@pytest.fixture
def package(tmp_path):
    (package := tmp_path / "package").mkdir()
    shutil.copy(ROOT / "id3core/tree/jit.py", package)
    (package / "caller.py").write_text(KERNEL)
    (package / "callee.py").write_text(CALLEE.format(1))
    return package


def answer(package):
    environment = os.environ | {"XDG_CACHE_HOME": str(package.parent / "home")}
    environment.pop("NUMBA_CACHE_DIR", None)
    line = [sys.executable, "-B", "-c", "from package.caller import outer; print(outer())"]
    return int(subprocess.check_output(line, cwd=package.parent, env=environment))


@pytest.mark.skipif(sys.platform != "linux", reason="the user's cache is elsewhere")
def test_an_upgrade_of_a_read_only_install_runs_new_code(package):
    (package / "__pycache__").touch()  # so that not even root can make the folder
    assert answer(package) == 1
    (package / "callee.py").write_text(CALLEE.format(2))
    assert answer(package) == 2
    folders = [path.name for path in package.parent.glob("home/numba/*")]
    assert len(folders) == 2 and all(name.endswith(get_host_cpu_name()) for name in folders)


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
def test_an_empty_or_unwritable_file_is_compiled_again(package, suffix):
    answer(package)
    (file,) = package.rglob(f"*.{suffix}")
    file.write_bytes(b"")
    assert answer(package) == 1
    assert file.stat().st_size
    file.unlink()
    file.mkdir()  # which not even root can read or replace
    assert answer(package) == 1
