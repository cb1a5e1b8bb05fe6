"""Write the sample college's synthetic quizzes: `python -m installer.sample_quizzes`.

A workbook in each language, with a score sheet for each week. No row describes a real person.
"""

import math
import random
from collections.abc import Iterator

from core.tables.writing import CellValue, Worksheet, WorksheetColumn, write_workbook
from installer.sample_college import Student, class_of, students
from resources import RESOURCES

# Chinese, English, and how hard the concept is, in logits.
_CONCEPTS = (
    ("极限", "Limits", -0.5),
    ("连续性", "Continuity", -0.9),
    ("导数", "Derivatives", -0.6),
    ("中值定理", "Mean value theorem", 0.7),
    ("不定积分", "Antiderivatives", 0.0),
    ("定积分", "Definite integrals", -0.2),
    ("微分方程", "Differential equations", 0.4),
    ("级数", "Series", 0.9),
)
# The concepts of each week's questions: the new ones, then revision.
_WEEKS = (
    (0, 0, 0, 0, 0, 1, 1, 1, 1, 1),
    (2, 2, 2, 2, 2, 3, 3, 3, 0, 1),
    (4, 4, 4, 4, 3, 3, 3, 2, 2, 0),
    (5, 5, 5, 5, 5, 4, 4, 4, 3, 1),
    (6, 6, 6, 6, 6, 7, 7, 7, 5, 4),
    (7, 7, 7, 7, 6, 6, 5, 3, 2, 0),
)
_FULL_MARKS = (2, 2, 2, 2, 5, 5, 5, 5, 10, 10)
# The first questions of each week are multiple choice, and the sheet holds the letters chosen.
_CHOICE_QUESTIONS, _LETTERS = 4, "ABCD"
# So that the sample has something to find: the week and question whose key is misprinted, and
# the students who answer nothing from a given week on.
_WRONG_KEY, _LEAVING = (2, 1), {17: 2, 64: 3}
_GAIN_PER_ANSWER = 0.12
_ABSENT, _LEFT_BLANK = 0.03, 0.02


def _key(week: int, question: int) -> str:
    return _LETTERS[(week + 3 * question) % len(_LETTERS)]


def _marks(
    rng: random.Random, student: Student, hardness: list[list[float]]
) -> list[list[CellValue]]:
    """Skill is general ability plus a knack for each concept, and grows with practice."""
    skill = [1.1 * student.ability + rng.gauss(0, 0.8) for _ in _CONCEPTS]
    weeks = []
    for number, (concepts, difficulties) in enumerate(zip(_WEEKS, hardness, strict=True)):
        absent, week = rng.random() < _ABSENT, list[CellValue]()
        for concept, difficulty, full in zip(concepts, difficulties, _FULL_MARKS, strict=True):
            if absent or rng.random() < _LEFT_BLANK:
                week.append(None)
                continue
            right = rng.random() < 1 / (1 + math.exp(difficulty - skill[concept]))
            if len(week) < _CHOICE_QUESTIONS:
                key = _key(number, len(week))
                week.append(key if right else rng.choice(_LETTERS.replace(key, "")))
            else:
                week.append(full if right else rng.randrange(full // 2))
            skill[concept] += _GAIN_PER_ANSWER
        weeks.append(week)
    return weeks


def _sheets(marks: dict[Student, list[list[CellValue]]], english: bool) -> Iterator[Worksheet]:
    headings = ("Student ID", "Name", "Class") if english else ("学号", "姓名", "班级")
    names = [in_english if english else in_chinese for in_chinese, in_english, _ in _CONCEPTS]
    for week, concepts in enumerate(_WEEKS):
        questions = [f"Q{number + 1}" for number in range(len(concepts))]
        keys = [_key(week + ((week, n) == _WRONG_KEY), n) for n in range(_CHOICE_QUESTIONS)]
        keys += [""] * (len(concepts) - len(keys))
        rows: list[list[CellValue]] = [
            ["Concept" if english else "知识点", None, None, *(names[c] for c in concepts)],
            ["Full marks" if english else "满分", None, None, *_FULL_MARKS],
            ["Answer key" if english else "正确答案", None, None, *keys],
            *(
                [
                    s.id,
                    s.english_name if english else s.name,
                    class_of(s).split("/")[english],
                    *marks[s][week],
                ]
                for s in marks
            ),
        ]
        title = f"Week {week + 1}" if english else f"第{week + 1}周"
        yield Worksheet(
            title, list(map(WorksheetColumn, (*headings, *questions))), rows, frozen_columns=2
        )


def write_sample() -> None:
    rng = random.Random(3)
    hardness = [[_CONCEPTS[c][2] + rng.gauss(0, 0.6) for c in concepts] for concepts in _WEEKS]
    marks = {student: _marks(rng, student, hardness) for student in students()}
    for place, week in _LEAVING.items():
        list(marks.values())[place][week:] = [[None] * len(_FULL_MARKS)] * (len(_WEEKS) - week)
    names = {"zh_CN": "高等数学周测（合成数据）", "en": "Calculus quizzes (synthetic)"}
    for language, name in names.items():
        folder = RESOURCES / "sample" / "quizzes" / language
        folder.mkdir(parents=True, exist_ok=True)
        write_workbook(folder / f"{name}.xlsx", _sheets(marks, english=language == "en"))


if __name__ == "__main__":
    write_sample()
