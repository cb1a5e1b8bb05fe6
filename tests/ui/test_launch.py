import os
import subprocess
import sys

from tests.conftest import ROOT


def test_chinese_survives_a_pipe_with_a_western_code_page(tmp_path):
    command = [sys.executable, ROOT / "main.py", "import", "没有的名册.xlsx", "--out", "facts.tsv"]
    variables = os.environ | {"PYTHONIOENCODING": "cp1252"}
    run = subprocess.run(command, cwd=tmp_path, env=variables, capture_output=True)
    assert run.returncode == 1
    assert "没有的名册.xlsx" in run.stderr.decode("utf-8")


def test_a_command_runs_without_standard_streams():
    script = "import sys, ui.launch; sys.stdout = sys.stderr = None; ui.launch.main()"
    run = subprocess.run([sys.executable, "-c", script, "--help"], cwd=ROOT, capture_output=True)
    assert (run.returncode, run.stdout) == (0, b"")
