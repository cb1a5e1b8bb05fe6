import numpy as np
import pytest
from openpyxl import load_workbook

from core.base.messages import untranslated
from core.base.progress import Progress
from core.facts import Basis
from core.importing.quizzes.drafts import open_drafts, propose_quizzes
from core.project import knowledge
from core.project.class_view import class_view, difficulties
from core.project.evidence import all_facts
from core.project.knowledge import LOGS, MASTERY, SENT, TRAINED
from core.reports.knowledge import KnowledgeWorkbook
from core.storage.snapshot import Edit
from core.storage.store import Project
from core.tracing.model import TrainingSettings
from core.tracing.training import train
from tests.core.tracing.simulation import simulate, simulated_log

HEADER = "student,name,question,concept,correct\n"
ROWS = "".join(f"{r[0]},=N{r[0]},{r[1]},{r[2]},{int(r[3])}\n" for r in simulate(20, 30)[0])


def add(project, folder, name, text):
    (folder / name).write_text(text, encoding="utf-8")
    snapshot, progress = project.snapshot, Progress()
    opened = open_drafts(folder / name, "", progress)
    drafts = propose_quizzes(opened, snapshot[LOGS].sheets, progress)
    replaced = [draft.place for draft in drafts if draft.replaces]
    added = [draft.reading.content for draft in drafts]
    project.apply(knowledge.add_sources(snapshot, added, replaced, progress))
    return knowledge.combined_log(project.snapshot).log


@pytest.fixture
def project(tmp_path):
    made = Project.create(tmp_path / "class.studentlens")
    yield made
    made.close()


@pytest.fixture(scope="module")
def model():
    log = simulated_log(students=20, answers=30)
    return train(log, TrainingSettings(epochs=1, networks=1), Progress())


@pytest.fixture
def trained(project, tmp_path, model):
    add(project, tmp_path, "log.csv", HEADER + ROWS)
    project.apply(knowledge.keep_model(project.snapshot, model, Progress()))
    project.apply(knowledge.send_to_records(project.snapshot, untranslated))
    return project


def test_the_same_class_in_a_new_score_sheet_is_a_new_quiz(project, tmp_path):
    add(project, tmp_path, "week1.csv", "学号,Q1,Q2\n1,1,0\n2,0,0")
    assert add(project, tmp_path, "other class.csv", "学号,Q1,Q2\n3,1,1").questions == ["Q1", "Q2"]
    log = add(project, tmp_path, "week2.csv", "学号,Q1,Q2\n1,1,1\n2,0,1")
    assert log.questions == ["Q1", "Q2", "week2/Q1", "week2/Q2"]


def test_a_corrected_file_replaces_its_sheet_and_another_download_does_not(project, tmp_path):
    def sheet(results):
        return "学号,Q1\n" + "".join(f"{n},{right}\n" for n, right in enumerate(results))

    add(project, tmp_path, "grades.csv", sheet([1] * 10))
    log = add(project, tmp_path, "grades.csv", sheet([0] + [1] * 9))
    assert log.correct.tolist() == [False] + [True] * 9
    assert len(add(project, tmp_path, "grades.csv", sheet([1, 0] * 5))) == 20
    assert len({source.place for source in project.snapshot[LOGS].sources}) == 2


def test_order_pass_mark_and_removal(project, tmp_path):
    def after(change, *arguments):
        project.apply(change(project.snapshot, place, *arguments, Progress()))
        return knowledge.combined_log(project.snapshot).log.correct.tolist()

    add(project, tmp_path, "a.csv", "学号,Q1\n1,1")
    add(project, tmp_path, "b.csv", "学号,Q2 /10\n1,5")
    place = project.snapshot[LOGS].sheets[1].place
    assert after(knowledge.move_sheet, -1) == [False, True]
    assert after(knowledge.set_pass_share, 0.5) == [True, True]
    assert after(knowledge.remove_source) == [True]


def test_new_answers_change_the_estimates_without_training(trained, tmp_path):
    def chance():
        found = knowledge.student_mastery(trained.snapshot, "s0-3")
        return next(each.chance for each in found if each.concept == "c1")

    before, model = chance(), trained.snapshot[TRAINED]
    assert not knowledge.model_is_out_of_date(trained.snapshot)
    assert not knowledge.sent_is_out_of_date(trained.snapshot)
    add(trained, tmp_path, "more.csv", HEADER + "s0-3,,q1,c1,1\ns0-3,,q5,c1,1\n" * 4)
    assert chance() > before
    assert trained.snapshot[TRAINED] is model
    assert knowledge.model_is_out_of_date(trained.snapshot)
    assert knowledge.sent_is_out_of_date(trained.snapshot)


def test_sent_mastery_is_soft_facts_about_the_same_ids(trained):
    facts, mastery = all_facts(trained.snapshot), trained.snapshot[MASTERY]
    weak = {(s, o): truth for s, r, o, truth in facts.triples() if r == "weak concept"}
    expected = {
        (mastery.students[s], mastery.concepts[c]): pytest.approx(
            1 - mastery.chance[s, c], abs=1e-3
        )
        for s, c in np.argwhere((mastery.chance < 0.5) & (mastery.answers > 0))
    }
    assert weak and weak == expected
    assert sum(o == "bottom quarter" for _, _, o, _ in facts.triples()) == 5
    assert {facts.origins[origin].basis for origin in facts.origin} == {Basis.MASTERY}


def test_everything_survives_reopening(trained):
    before = class_view(trained.snapshot)
    trained.close()
    reopened = Project(trained.path)
    after = class_view(reopened.snapshot)
    reopened.close()
    assert [row[:4] for row in after.log.rows()] == [row[:4] for row in before.log.rows()]
    assert np.array_equal(after.mastery.chance, before.mastery.chance)
    assert not knowledge.model_is_out_of_date(reopened.snapshot)


def test_a_deleted_student_leaves_no_trace_and_the_others_are_unchanged(trained):
    other = knowledge.student_mastery(trained.snapshot, "s0-18")
    trained.apply(Edit(None, knowledge.without_student(trained.snapshot, "s0-17"), True))
    trained.close()
    reopened = Project(trained.path)
    stored = [
        blob for version in reopened.snapshot.versions.values() for blob in version.blobs.values()
    ]
    reopened.close()
    assert any(b"s0-18" in blob for blob in stored)
    assert not any(b"s0-17" in blob for blob in stored)
    assert knowledge.student_mastery(reopened.snapshot, "s0-18") == other
    assert len(reopened.snapshot[SENT].mastery.students) == 19


def test_before_training_the_view_holds_the_shares_right(project, tmp_path):
    add(project, tmp_path, "a.csv", "student,concept,correct\n1,a,1\n1,a,0\n2,b,1")
    mastery = class_view(project.snapshot).mastery
    assert mastery.chance.tolist() == [[0.5, 0], [0, 1]]
    assert mastery.answers.tolist() == [[2, 0], [0, 1]]


@pytest.mark.parametrize("pseudonyms", [False, True])
def test_the_class_workbook(trained, tmp_path, pseudonyms):
    view, target = class_view(trained.snapshot), tmp_path / "class.xlsx"
    questions = difficulties(trained.snapshot)
    KnowledgeWorkbook(view, untranslated, pseudonyms).write_class(
        target, questions, True, Progress()
    )
    book = load_workbook(target)
    heading, *rows = book["Mastery"].values
    assert list(heading[2:]) == view.mastery.concepts
    assert book["Every answer"].max_row == len(view.log) + 1
    assert book["Question difficulty"].max_row == len(questions) + 1
    cells = [cell for sheet in book for line in sheet for cell in line]
    assert any("s0-" in str(cell.value) for cell in cells) != pseudonyms
    assert not any(cell.data_type == "f" for cell in cells)
    expected = np.where(view.mastery.answers > 0, view.mastery.chance, np.nan)
    written = np.array([row[2:] for row in rows], float)
    if pseudonyms:
        written, expected = np.sort(written, axis=0), np.sort(expected, axis=0)
    np.testing.assert_allclose(written, expected, atol=1e-4)
