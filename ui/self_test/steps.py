"""The self-test's work. Between them the steps load every library and every compiled kernel.

A build ships the kernels that they compile: one that no step reaches keeps its first user waiting.
"""

from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages

import core
from core.base.progress import Progress
from core.importing.quizzes.drafts import open_drafts
from core.mining import MiningSettings, mine
from core.project.courses import add_sources
from core.project.evidence import usable_facts
from core.project.inference import check_project, infer_project, last_run
from core.project.knowledge import FIRST, course_of, keep_model
from core.project.mining import mine_project
from core.project.records import import_paths
from core.project.reporting import project_report
from core.project.rulebook import approve_recommended
from core.project.worklist import Filter
from core.rules.syntax import parse_program
from core.storage.snapshot import Edit, Snapshot
from core.storage.store import Project
from core.tables import read_sheets
from core.tracing.model import TrainingSettings
from resources import RESOURCES
from ui.language import translate
from ui.session import Work

SAMPLE = RESOURCES / "sample"


def require(found: object, what: str) -> None:
    if not found:
        raise AssertionError(f"Expected {what}.")


class Steps:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def in_order(self) -> dict[str, Work[Edit | None]]:
        return {
            "Load the engine": self._load_engine,
            "Read a text file": self._read_text,
            "Read a rule": self._read_rule,
            "Lock a project": self._lock,
            "Import the sample": self._import,
            "Mine rules": self._mine,
            "Approve rules": self._approve,
            "Infer": infer_project,
            "Check the quality": check_project,
            "Export": self._export,
            "Import the quizzes": self._import_quizzes,
            "Train AKT": self._train,
        }

    def _load_engine(self, _: Snapshot, progress: Progress) -> None:
        """A library that the build left out must fail here, not when a user first needs it."""
        for module in walk_packages(core.__path__, "core."):
            progress.check()
            import_module(module.name)

    def _read_text(self, _: Snapshot, progress: Progress) -> None:
        path = self._folder / "名册.csv"
        path.write_text("学号,班级\n001,一班\n", encoding="gbk")
        (sheet,) = read_sheets(path, None, progress)
        require(sheet.row(1)[1] == "一班", "to read Chinese text")
        # Each of these loads a library of its own.
        for name, text in {"a.csv": "a;b\n1,5;c\n", "a.ttl": "<a> <b> <c> .\n"}.items():
            (self._folder / name).write_text(text, encoding="utf-8")
            require(read_sheets(self._folder / name)[0].row(1)[-1] == "c", f"to read {name}")
        import_module("msoffcrypto.format.ooxml")

    def _read_rule(self, *_: object) -> None:
        require(parse_program("2.5: 班级(A,C) & 班导师(C,B) -> 导师(A,B) ^2"), "a rule")

    def _lock(self, *_: object) -> None:
        path = self._folder / "locked.studentlens"
        Project.create(path, "口令").close()
        require(b"CREATE TABLE" not in path.read_bytes(), "an encrypted file")
        Project(path, "口令").close()

    def _import(self, snapshot: Snapshot, progress: Progress) -> Edit:
        files = sorted((SAMPLE / "zh_CN").glob("*.xlsx"), key=lambda file: -file.stat().st_size)
        require(files, "the sample college")
        return import_paths(snapshot, files, progress)

    def _mine(self, snapshot: Snapshot, progress: Progress) -> Edit:
        longer = MiningSettings(max_len=4, constants=False)
        require(len(mine(usable_facts(snapshot), longer, progress).rules), "rules of four atoms")
        return mine_project(snapshot, MiningSettings(), progress)

    def _approve(self, snapshot: Snapshot, progress: Progress) -> Edit | None:
        edit = approve_recommended(snapshot, progress)
        require(edit, "recommended rules")
        return edit

    def _export(self, snapshot: Snapshot, progress: Progress) -> None:
        from core.reports.suggestions import export_suggestions

        inferred, target = last_run(snapshot), self._folder / "建议.xlsx"
        listed = inferred.result.listed if inferred else 0
        require(listed, "suggestions")
        report = project_report(snapshot, Filter(), False, False, translate)
        export_suggestions(target, report, translate, progress)
        lengths = map(len, read_sheets(target, None, progress))
        require(any(length > listed for length in lengths), "every suggestion in the workbook")

    def _import_quizzes(self, snapshot: Snapshot, progress: Progress) -> Edit:
        files = sorted((SAMPLE / "quizzes" / "zh_CN").glob("*.xlsx"))
        drafts = [draft for file in files for draft in open_drafts(file, "", progress)]
        sources = [draft.reading.content for draft in drafts if draft.included and draft.reading]
        require(sources, "the sample quizzes")
        return add_sources(snapshot, FIRST, sources)

    def _train(self, snapshot: Snapshot, progress: Progress) -> Edit:
        from core.tracing.training import train

        course = course_of(snapshot, FIRST)
        require(course.mastery.tells_concepts_apart, "mastery by concept")
        model = train(course.combined.log, TrainingSettings(epochs=2, networks=1), progress)
        require((model.report.akt.auc or 0) > 0.6, "a model that beats guessing")
        return keep_model(snapshot, FIRST, model)
