"""Write the synthetic sample college, in both languages: `python -m installer.sample_college`.

No row describes a real person. Some cells are blanked and a few are wrong, on purpose.
"""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from core.tables.writing import Worksheet, WorksheetColumn, write_workbook
from resources import RESOURCES

# Each text is written "Chinese/English".
_SURNAMES = "王/Wang 李/Li 张/Zhang 刘/Liu 陈/Chen 杨/Yang 黄/Huang 赵/Zhao 周/Zhou 吴/Wu 徐/Xu 孙/Sun 胡/Hu 朱/Zhu 林/Lin 何/He"  # noqa: E501
_SYLLABLES = "子/zi 雨/yu 欣/xin 浩/hao 思/si 明/ming 佳/jia 文/wen 晨/chen 博/bo 若/ruo 安/an 嘉/jia 宁/ning 梓/zi 涵/han 一/yi 远/yuan 清/qing 可/ke"  # noqa: E501
_MAJORS = (
    ("计算机科学/Computer Science", "计科/CS"),
    ("软件工程/Software Engineering", "软工/SE"),
    ("电子信息/Electronics", "电信/EE"),
    ("数据科学/Data Science", "数据/DS"),
)
_COUNSELLORS = ("周岚/Zhou Lan", "欧阳澈/Ouyang Che", "沈一禾/Shen Yihe", "顾明远/Gu Mingyuan")
_LABS = (
    ("智能实验室/AI Lab", "许教授/Prof. Xu"),
    ("软件实验室/Software Lab", "唐教授/Prof. Tang"),
    ("通信实验室/Wireless Lab", "秦教授/Prof. Qin"),
    ("数据实验室/Data Lab", "陆教授/Prof. Lu"),
)
_HOBBIES = (
    ("篮球/Basketball", "篮球社/Basketball Club"),
    ("编程/Coding", "程序设计协会/Coding Society"),
    ("摄影/Photography", "摄影社/Camera Club"),
    ("音乐/Music", "合唱团/Choir"),
    ("阅读/Reading", "读书会/Book Club"),
)
_AID = (
    ("一般困难/Some need", "三等/Third"),
    ("困难/High need", "二等/Second"),
    ("特别困难/Severe need", "一等/First"),
)
CLASS_SIZE, CLASSES_PER_MAJOR = 30, 3

Row = dict[str, str | float]


@dataclass(frozen=True)
class Student:
    id: str
    name: str
    english_name: str
    major: int
    class_number: int
    # Standard normal. No file holds it; grades, attendance and quiz answers follow from it.
    ability: float


def students() -> list[Student]:
    rng = random.Random(1)
    made = []
    for major in range(len(_MAJORS)):
        for class_number in range(1, CLASSES_PER_MAJOR + 1):
            for seat in range(1, CLASS_SIZE + 1):
                parts = [rng.choice(_SURNAMES.split()), *rng.sample(_SYLLABLES.split(), 2)]
                chinese, (surname, *given) = zip(*(p.split("/") for p in parts), strict=True)
                made.append(
                    Student(
                        f"24{major + 1:02}{class_number:02}{seat:02}",
                        "".join(chinese),
                        f"{surname} {''.join(given).title()}",
                        major,
                        class_number,
                        rng.gauss(0, 1),
                    )
                )
    return made


def class_of(student: Student) -> str:
    """In Chinese, then English."""
    return "/".join(f"{s}24{student.class_number:02}" for s in _MAJORS[student.major][1].split("/"))


def _identity(student: Student) -> Row:
    return {"学号/Student ID": student.id, "姓名/Name": f"{student.name}/{student.english_name}"}


def _roster(rng: random.Random) -> Iterator[Row]:
    def recorded(value: str, share: float) -> str:
        return value if rng.random() < share else ""

    for student in students():
        major = _MAJORS[student.major][0]
        counsellor = _COUNSELLORS[student.major if rng.random() < 0.985 else student.major - 1]
        grade = round(min(max(2.9 + 0.55 * student.ability, 1), 4), 2)
        absent = student.ability + rng.gauss(0, 0.6) < -1
        warned = rng.random() < (0.93 if absent else 0.01)
        scholar = rng.random() < (0.94 if student.ability > 0.85 else 0.01)
        hobby, club = rng.choice(_HOBBIES)
        yield _identity(student) | {
            "性别/Gender": rng.choice(["男/Male", "女/Female"]),
            "班级/Class": class_of(student),
            "专业/Major": recorded(major, 0.94),
            "辅导员/Counsellor": recorded(counsellor, 0.9),
            "绩点/GPA": grade,
            "出勤/Attendance": "经常缺勤/Often absent" if absent else "正常/Regular",
            "学业预警/Academic warning": recorded("是/Yes" if warned else "否/No", 0.87),
            "奖学金/Merit award": recorded("是/Yes" if scholar else "否/No", 0.92),
            "爱好/Hobby": hobby,
            "社团/Club": recorded(club if rng.random() < 0.9 else rng.choice(_HOBBIES)[1], 0.88),
        }


def _lab_list(rng: random.Random) -> Iterator[Row]:
    for student in students():
        if student.ability + rng.gauss(0, 0.8) > 0.45:
            lab, supervisor = _LABS[student.major] if rng.random() < 0.75 else rng.choice(_LABS)
            yield _identity(student) | {
                "实验室/Lab": lab,
                "指导教师/Supervisor": supervisor if rng.random() < 0.8 else "",
            }


def _aid_ledger(rng: random.Random) -> Iterator[Row]:
    for student in students():
        if rng.random() < 0.22:
            need, grant = rng.choice(_AID)
            yield _identity(student) | {
                "贫困等级/Poverty level": need,
                "助学金/Financial aid": grant if rng.random() < 0.82 else "",
            }


def _write(folder: Path, side: int, title: str, rows: list[Row]) -> None:
    def worded(value: str | float) -> str | float | None:
        return (value.split("/")[side] or None) if isinstance(value, str) else value

    name = title.split("/")[side]
    columns = [WorksheetColumn(heading.split("/")[side]) for heading in rows[0]]
    table = Worksheet(name, columns, ([worded(value) for value in row.values()] for row in rows))
    write_workbook(folder / f"{name}{('（合成数据）', ' (synthetic)')[side]}.xlsx", [table])


def write_sample() -> None:
    rng = random.Random(2)
    files = {
        "学生名册/Roster": list(_roster(rng)),
        "实验室名单/Lab list": list(_lab_list(rng)),
        "资助台账/Aid ledger": list(_aid_ledger(rng)),
    }
    for language, side in (("zh_CN", 0), ("en", -1)):
        folder = RESOURCES / "sample" / language
        folder.mkdir(parents=True, exist_ok=True)
        for title, rows in files.items():
            _write(folder, side, title, rows)


if __name__ == "__main__":
    write_sample()
