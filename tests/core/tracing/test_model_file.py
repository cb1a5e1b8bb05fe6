import subprocess
import sys
import zipfile
from dataclasses import replace

import numpy as np
import pytest

from core.base.messages import UserError
from core.tracing.model_file import load_model, save_model
from core.tracing.prediction import predict
from tests.conftest import ROOT


@pytest.fixture
def path(class_model, tmp_path):
    save_model(class_model, tmp_path / "模型")
    return tmp_path / "模型"


def test_a_saved_model_predicts_the_same(class_model, class_log, path):
    model = replace(class_model, report=replace(class_model.report, network_share=1.0))
    save_model(model, path)
    loaded = load_model(path)
    assert loaded.report == model.report
    assert np.array_equal(predict(loaded, class_log), predict(model, class_log))


def test_the_file_names_no_student(class_log, path):
    with zipfile.ZipFile(path) as archive:
        content = b"".join(map(archive.read, archive.namelist()))
    assert b'"q17"' in content
    assert not any(f'"{student}"'.encode() in content for student in class_log.students)


def test_damaged_files_are_refused(path):
    whole = path.read_bytes()
    middle = len(whole) // 2
    holed = whole[:middle] + bytes(500) + whole[middle + 500 :]
    for content in (b"", b"student,question\n", whole[:middle], holed):
        path.write_bytes(content)
        with pytest.raises(UserError, match="is damaged"):
            load_model(path)
    with pytest.raises(UserError, match="could not be opened"):
        load_model(path.with_name("absent"))


def test_a_newer_model_is_refused(class_model, class_log, path):
    newer = replace(class_model, format_version=class_model.format_version + 1)
    save_model(newer, path)
    for use in (lambda: load_model(path), lambda: predict(newer, class_log)):
        with pytest.raises(UserError, match="newer StudentLens"):
            use()


def test_loading_a_model_and_the_views_needs_no_heavy_library(path):
    script = (
        "import pathlib, sys, core.tracing.advice, core.tracing.training, ui.commands.trace\n"
        "from core.tracing.model_file import load_model\n"
        "load_model(pathlib.Path(sys.argv[1]))\n"
        "assert not {'torch', 'numba', 'scipy'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script, path], cwd=ROOT, check=True)
