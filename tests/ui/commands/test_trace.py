import csv

import pytest
from openpyxl import load_workbook

from core.base.files import write_text_table
from core.records.answer_log import AnswerLog
from tests.core.tracing.simulation import simulate
from ui.cli import main

ROWS = [row._replace(student=f"00{row.student[3:]}") for row in simulate(students=12)[0]]


def trace(*arguments):
    return main(["trace", *map(str, arguments)])


@pytest.fixture
def log(tmp_path):
    rows = ((*row[:3], int(row.correct)) for row in ROWS)
    write_text_table(tmp_path / "log.csv", ("student", "question", "concept", "correct"), rows, ",")
    return tmp_path / "log.csv"


def test_train_then_predict_writes_a_row_per_answer(log, tmp_path, capsys):
    model = tmp_path / "model"
    assert trace("train", log, "--out", model, "--epochs", 1, "--valid", log) == 0
    printed = capsys.readouterr()
    assert "question mean" in printed.out
    assert "too small to trust" in printed.err and "12 of the validation students" in printed.err
    for name in ("out.csv", "out.XLSX"):
        assert trace("predict", log, "--model", model, "--out", tmp_path / name) == 0
    with (tmp_path / "out.csv").open(encoding="utf-8", newline="") as file:
        header, *rows = csv.reader(file)
    assert header == ["student", "question", "correct", "probability"]
    answers = AnswerLog.from_rows(ROWS)
    assert len(rows) == len(answers) < len(ROWS)
    assert [row[2] == "1" for row in rows] == answers.correct.tolist()
    assert rows[0][:2] == ["000", ROWS[0].question]
    sheet = list(load_workbook(tmp_path / "out.XLSX").active.values)
    assert sheet == [tuple(header), *((s, q, int(c), float(p)) for s, q, c, p in rows)]


def test_bad_targets_and_models_are_refused_before_any_work(log, tmp_path, capsys):
    before = log.read_bytes()
    cases = {
        "one of the files to read": ("train", log, "--out", log),
        "existing folder": ("train", log, "--out", tmp_path / "absent" / "model"),
        "cannot write a .xls file": ("predict", log, "--model", log, "--out", tmp_path / "out.xls"),
        "not a StudentLens model": ("predict", log, "--model", log, "--out", tmp_path / "o.csv"),
    }
    for reason, arguments in cases.items():
        assert trace(*arguments) == 1
        assert reason in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == [log] and log.read_bytes() == before
