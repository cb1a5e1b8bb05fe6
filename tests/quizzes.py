"""Synthetic score sheets, and adding them to a project as the preview would."""

import numpy as np

from core.base.progress import Progress
from core.importing.quizzes.drafts import open_drafts, propose_quizzes
from core.project.courses import add_sources, propose_course
from core.project.knowledge import FIRST, course_of


def score_sheet(students, seed=0, questions=10, section=None):
    """The seed fixes the questions' difficulty. A student's row depends on it and their number."""
    difficulty = 1.5 * np.random.default_rng(seed).normal(size=questions)
    lines = [["学号", *["班级"] * bool(section), *(f"Q{n + 1}" for n in range(questions))]]
    for student in students:
        ability = np.random.default_rng(1000 + student).normal()
        luck = np.random.default_rng([seed, student]).logistic(size=questions)
        marks = map(str, (ability - difficulty > luck).astype(int))
        lines.append([f"S{student:03}", *([section(student)] if section else []), *marks])
    return "\n".join(map(",".join, lines))


def add(project, folder, name, text, key=None):
    """Gives the log of the course that it went to."""
    (folder / name).write_text(text, encoding="utf-8")
    snapshot, progress = project.snapshot, Progress()
    opened = open_drafts(folder / name, "", progress)
    key = key or propose_course(snapshot, [d.answers for d in opened if d.answers], FIRST)
    drafts = propose_quizzes(opened, course_of(snapshot, key).sources, progress)
    if added := [draft.reading.content for draft in drafts if draft.included]:
        replaced = {draft.reading.content: draft.older for draft in drafts if draft.replaces}
        project.apply(add_sources(snapshot, key, added, replaced))
    return course_of(project.snapshot, key).combined.log
