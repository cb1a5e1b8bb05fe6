"""What users stored with format version 1 opens whole. The files are synthetic and never remade."""

import shutil
from contextlib import closing
from importlib import import_module
from pkgutil import iter_modules

import numpy as np
import pytest

import core.project
from core.base.progress import Progress
from core.project import knowledge
from core.project.consent import CONSENTS, EXPORTS
from core.project.evidence import usable_facts
from core.project.inference import QUALITY, infer_project, is_current, last_run, suggested_triple
from core.project.parts import PARTS, prepare
from core.project.records import SOURCES, reopen_source
from core.project.reporting import project_report
from core.project.worklist import Filter, open_suggestions
from core.reports.suggestions import export_suggestions
from core.rules.files import read_rules
from core.storage.codec import encode
from core.storage.database import FORMAT_VERSION
from core.storage.snapshot import Part
from core.storage.store import Project
from core.tracing.model_file import load_model
from core.tracing.prediction import predict
from tests.college import counsellor, read_workbook, student_id
from tests.conftest import ROOT

DATA = ROOT / "tests" / "data"
# Student 0's was confirmed, and student 1's dismissed.
OPEN_GAPS = {(student_id(n), "辅导员", counsellor(n)) for n in range(2, 10)}
FIRST_PREDICTIONS = [0.52, 0.4785, 0.5111, 0.4268]


def opened(version, folder):
    copy = shutil.copy(DATA / f"version-{version}" / "project.studentlens", folder)
    return closing(Project(folder / copy))


@pytest.fixture
def project(tmp_path):
    with opened(1, tmp_path) as project:
        prepare(project.snapshot)
        yield project


def listed(snapshot):
    run = last_run(snapshot)
    rows = open_suggestions(snapshot, run, Filter(relation="辅导员"))
    return {suggested_triple(run.result, row) for row in rows}


def test_every_part_is_listed():
    modules = (
        import_module(found.name) for found in iter_modules(core.project.__path__, "core.project.")
    )
    defined = {each for module in modules for each in vars(module).values() if type(each) is Part}
    assert defined == set(PARTS)


def test_what_is_stored_changes_only_with_the_format_version(tmp_path):
    with opened(FORMAT_VERSION, tmp_path) as newest:
        snapshot = newest.snapshot
        stored = {name: version.revision for name, version in snapshot.versions.items()}
        assert {part.name: encode(snapshot[part])[0] for part in PARTS} == stored


def test_records_and_decisions(project):
    snapshot = project.snapshot
    assert [source.name for source in snapshot[SOURCES]] == ["名册.csv", "台账.csv"]
    assert reopen_source(snapshot, "台账.csv", Progress()).name == "台账.csv"
    facts = {triple[:3] for triple in usable_facts(snapshot).triples()}
    assert {(student_id(0), "社团", "合唱团"), (student_id(0), "辅导员", "周岚")} <= facts
    assert {fact[2] for fact in facts if fact[:2] == (student_id(33), "辅导员")} == {"=欧阳"}
    assert snapshot[CONSENTS][0].purpose == "学期排查" and snapshot[EXPORTS][0].file == "建议.xlsx"


def test_results_are_current_and_export_with_their_reasons(project, tmp_path):
    snapshot = project.snapshot
    assert is_current(snapshot, last_run(snapshot)) and is_current(snapshot, snapshot[QUALITY])
    assert listed(snapshot) == OPEN_GAPS
    export_suggestions(tmp_path / "out.xlsx", project_report(snapshot, Filter(), False, False))
    rows = [row for row in read_workbook(tmp_path / "out.xlsx")["Suggestions"] if "辅导员" in row]
    assert len(rows) == len(OPEN_GAPS) and all("班级" in row[-1] for row in rows)


def test_the_stored_rules_infer_again(project):
    project.apply(infer_project(project.snapshot, Progress()))
    assert listed(project.snapshot) == OPEN_GAPS


def test_the_history_undoes_to_an_empty_project_and_back(project):
    before = project.snapshot.revision(*PARTS)
    while project.undo_name:
        project.undo()
        prepare(project.snapshot)
    assert not project.snapshot[SOURCES]
    while project.redo_name:
        project.redo()
    assert project.snapshot.revision(*PARTS) == before


def test_models_predict_what_they_did(project):
    log = knowledge.combined_log(project.snapshot).log
    for model in (project.snapshot[knowledge.TRAINED].model, load_model(DATA / "version-1/model")):
        np.testing.assert_allclose(predict(model, log)[:4], FIRST_PREDICTIONS, atol=1e-3)


@pytest.mark.parametrize("suffix", ["tsv", "psl", "xlsx"])
def test_rule_files(suffix):
    rules = {str(each.rule) for each in read_rules(DATA / "version-1" / f"rules.{suffix}")}
    assert {'班级(A,"一班") -> 辅导员(A,"周岚")', '班级(A,"二班") -> 辅导员(A,"=欧阳")'} <= rules
