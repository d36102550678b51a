"""After any fault, the documented next command ends with the bytes of an undisturbed run."""

import os
import resource
import signal
import subprocess
import time
from contextlib import suppress

import pytest

from tests.runs import command, configure, contents, differing, snakemake

pytestmark = pytest.mark.slow
CONFIG = {"offline": True, "run": ["abalone"], "protocol": {"repeats": 4}}


def start(folder, verbose=True):
    return subprocess.Popen(
        command(*configure(folder, CONFIG), *(["--verbose"] if verbose else [])),
        cwd=folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
    )


def read_until(run, words, times=1):
    for line in run.stdout:
        times -= words in line
        if times == 0:
            return
    raise AssertionError(f"the run ended without {words}")


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("undisturbed")
    snakemake(folder, *configure(folder, CONFIG))
    return contents(folder / "results")


def assert_whole(folder, undisturbed):
    """Whatever bears a result's name is that result."""
    left = [
        name
        for name in undisturbed
        if "provenance/" not in name and (folder / "results" / name).exists()
    ]
    assert [n for n in left if (folder / "results" / n).read_bytes() != undisturbed[n]] == []


def assert_recovers(folder, undisturbed):
    snakemake(folder, *configure(folder, CONFIG), "--unlock")
    snakemake(folder, *configure(folder, CONFIG))
    assert differing(contents(folder / "results"), undisturbed) == []


@pytest.mark.parametrize("moment", range(10))
def test_a_killed_run(tmp_path, undisturbed, moment):
    """Half the kills take the jobs too; the others leave them running as orphans."""
    with start(tmp_path) as run:
        read_until(run, "localrule ", times=3 + moment)
        time.sleep(0.03 * (moment + 2))
        (os.killpg if moment % 2 else os.kill)(run.pid, signal.SIGKILL)
    assert run.returncode == -signal.SIGKILL
    assert_whole(tmp_path, undisturbed)
    assert_recovers(tmp_path, undisturbed)
    with suppress(ProcessLookupError):
        os.killpg(run.pid, signal.SIGKILL)


def test_a_write_that_is_cut_short(tmp_path, undisturbed):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (350_000, 350_000))

    result = snakemake(tmp_path, *configure(tmp_path, CONFIG), check=False, preexec_fn=limit)
    assert result.returncode == 1
    assert "File too large" in result.stdout
    assert_whole(tmp_path, undisturbed)
    assert_recovers(tmp_path, undisturbed)


@pytest.mark.parametrize("size", ["300k", "1500k"])
def test_a_full_disk(tmp_path, undisturbed, size):
    if subprocess.run(["mount", "-t", "tmpfs", "-o", f"size={size}", "full", tmp_path]).returncode:
        pytest.skip("mounting a small disk needs root")
    try:
        result = snakemake(tmp_path, *configure(tmp_path, CONFIG), check=False)
        assert result.returncode != 0
        assert "No space left on device" in result.stdout
        assert_whole(tmp_path, undisturbed)
        subprocess.run(["mount", "-o", "remount,size=50m", tmp_path], check=True)
        assert_recovers(tmp_path, undisturbed)
    finally:
        subprocess.run(["umount", "--lazy", tmp_path], check=True)


def test_a_second_run_in_the_folder_is_turned_away(tmp_path, undisturbed):
    with start(tmp_path) as first:
        read_until(first, "localrule ")
        first.send_signal(signal.SIGSTOP)
        second = snakemake(tmp_path, *configure(tmp_path, CONFIG), check=False)
        first.send_signal(signal.SIGCONT)
        first.communicate()
    assert "Directory cannot be locked" in second.stdout
    assert (first.returncode, second.returncode) == (0, 1)
    assert differing(contents(tmp_path / "results"), undisturbed) == []


def test_ctrl_c_ends_on_one_line(tmp_path, undisturbed):
    logs = tmp_path / "logs/evaluate/abalone"
    with start(tmp_path, verbose=False) as run:
        while not any("Started" in log.read_text() for log in logs.glob("*.log")):
            assert run.poll() is None, "the run ended before it evaluated anything"
            time.sleep(0.01)
        os.killpg(run.pid, signal.SIGINT)
        last_line = run.communicate()[0].splitlines()[-1]
    assert last_line == "ERROR: abalone: interrupted. Run again to go on from here."
    assert_recovers(tmp_path, undisturbed)
