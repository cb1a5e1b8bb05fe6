"""A synthetic college with English headings, Fall and Spring semesters and letter grades.

Its tables are laid out unlike the sample's: a sheet for each semester, courses named by two
columns, credits in a catalogue, standing with a column for each semester, and a list of names.
"""

import random
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import product

import openpyxl

from tests.spreadsheets import write_text

TERMS = ("Fall 2024", "Spring 2025", "Fall 2025")
MAJORS = {
    "Biology": ("Natural Sciences", "BIOL"),
    "Chemistry": ("Natural Sciences", "CHEM"),
    "Economics": ("Social Sciences", "ECON"),
    "Psychology": ("Social Sciences", "PSYC"),
    "History": ("Humanities", "HIST"),
    "English": ("Humanities", "ENGL"),
}
POINTS = {"A": 4, "A-": 3.7, "B+": 3.3, "B": 3, "B-": 2.7, "C+": 2.3, "C": 2, "D": 1, "F": 0}
_LOWEST = dict(zip(POINTS, (1.2, 0.8, 0.4, 0, -0.4, -0.8, -1.2, -1.6, -99), strict=True))
_FIRST = ["Ada", "Ben", "Cara", "Dev", "Eli", "Fay", "Gus", "Hana", "Ivo", "June", "Kai", "Lena"]
_LAST = [
    a + b
    for a, b in product(
        ["Ash", "Birch", "Cold", "Dun", "Elm", "Fair", "Glen", "Hart", "Ivy", "Kirk"],
        ["ford", "wood", "ley", "ton", "by", "well", "more", "stead", "wick", "dale"],
    )
]


@dataclass
class Truth:
    # By student and term.
    gpa: dict = field(default_factory=dict)
    credits_failed: dict = field(default_factory=dict)
    absences: dict = field(default_factory=lambda: defaultdict(int))
    standing: dict = field(default_factory=dict)
    # The right value, by student and column.
    gaps: dict = field(default_factory=dict)
    errors: dict = field(default_factory=dict)
    left_off_probation: set = field(default_factory=set)
    deans_list: set = field(default_factory=set)


def write_college(folder, count=240, seed=1):
    chance, truth = random.Random(seed), Truth()
    names = chance.sample([*product(_FIRST, _LAST)], count)
    groups = {
        f"{code}-{letter}": (major, f"Dr. {_LAST[7 * index + 3 * turn]}")
        for index, (major, (_, code)) in enumerate(MAJORS.items())
        for turn, letter in enumerate("AB")
    }
    courses = {
        (code, number): (f"{major} {title}", hours)
        for major, (_, code) in MAJORS.items()
        for number, title, hours in zip(
            (101, 102, 150, 201, 202, 250, 301, 302, 350),
            ("I", "II", "Lab", "III", "IV", "Methods", "Topics", "Theory", "Seminar"),
            (4, 3, 1) * 3,
            strict=True,
        )
    }
    directory, standing, attendance, honoured = [], [], [], []
    grades = {term: [] for term in TERMS}
    for index, (first, last) in enumerate(names):
        student, group = f"L{410000 + 7 * index:07}", chance.choice([*groups])
        major, advisor = groups[group]
        cells = {"Major": major, "Division": MAJORS[major][0], "Advisor": advisor}
        _spoil(cells, index, student, groups, truth)
        hall = chance.choice(["North", "South", "Quarry", "Off campus"])
        aid = chance.choice("NNY")
        directory.append([last, first, student, chance.choice("FM"), group, *cells.values()])
        directory[-1] += [hall, aid, f"{first}.{last}@college.example".lower()]
        ability = chance.gauss(0, 0.8)
        own, other = MAJORS[major][1], chance.choice([c for _, c in MAJORS.values()])
        for level, term in enumerate(TERMS, 1):
            taken = [c for c in courses if c[0] in (own, other) and c[1] // 100 == level]
            earned = {course: _grade(ability + chance.gauss(0, 0.6)) for course in taken}
            if chance.random() < 0.1:
                earned[taken[-1]] = "W"
            for (code, number), grade in earned.items():
                midterm = _grade(ability + chance.gauss(0, 0.9))
                grades[term].append(
                    [
                        student,
                        f"{last}, {first}",
                        code,
                        number,
                        f"0{chance.randint(1, 3)}",
                        midterm,
                        grade,
                    ]
                )
            _sum_up(student, term, {c: (g, courses[c][1]) for c, g in earned.items()}, truth)
            for day in chance.sample(range(1, 29), max(0, round(chance.gauss(2 - ability, 1.5)))):
                status = chance.choice(["Absent", "Absent", "Tardy", "Excused"])
                month = 3 if term.startswith("Spring") else 10
                course = " ".join(map(str, chance.choice(taken)))
                attendance.append([f"{month}/{day}/{term[-4:]}", course, student, status])
                truth.absences[student, term] += status == "Absent"
        if truth.standing[student, TERMS[1]] == "Probation" and len(truth.left_off_probation) < 3:
            truth.standing[student, TERMS[1]] = "Good Standing"
            truth.left_off_probation.add(student)
        standing.append([student, f"{first} {last}", *(truth.standing[student, t] for t in TERMS)])
        if truth.gpa[student, TERMS[2]] >= 3.6:
            honoured.append([f"{last}, {first}", major])
            truth.deans_list.add(student)

    headings = ["Last Name", "First Name", "Student No.", "Gender", "Advising Group", "Major"]
    headings += ["Division", "Advisor", "Residence Hall", "Pell Eligible", "Email"]
    title = [["Student Directory (synthetic)"], ["Printed 1/12/2026"], []]
    marks = ["ID", "Student", "Subject", "Catalog Nbr", "Section", "Midterm Grade", "Final Grade"]
    catalogue = [[f"{code} {number}", *rest] for (code, number), rest in courses.items()]
    return [
        _workbook(folder / "Student Directory.xlsx", Students=[*title, headings, *directory]),
        _workbook(folder / "Final Grades.xlsx", **{t: [marks, *grades[t]] for t in TERMS}),
        _workbook(folder / "Academic Standing.xlsx", Sheet1=[["ID", "Name", *TERMS], *standing]),
        _workbook(folder / "Dean's List Fall 2025.xlsx", Sheet1=[["Name", "Major"], *honoured]),
        write_text(folder / "catalog.csv", [["Course", "Title", "Credit Hours"], *catalogue]),
        write_text(folder / "att_export.csv", [["Date", "Course", "ID", "Status"], *attendance]),
    ], truth


def _grade(ability):
    return next(letter for letter, lowest in _LOWEST.items() if ability >= lowest)


def _sum_up(student, term, earned, truth):
    graded = [(POINTS[grade], hours) for grade, hours in earned.values() if grade != "W"]
    gpa = sum(points * hours for points, hours in graded) / sum(hours for _, hours in graded)
    truth.gpa[student, term] = gpa
    truth.credits_failed[student, term] = sum(hours for points, hours in graded if not points)
    truth.standing[student, term] = "Probation" if round(gpa, 2) < 2 else "Good Standing"


def _spoil(cells, index, student, groups, truth):
    if index % 20 == 3:
        column = ("Advisor", "Division")[index // 20 % 2]
        truth.gaps[student, column], cells[column] = cells[column], ""
    elif index % 60 == 11:
        truth.errors[student, "Advisor"] = right = cells["Advisor"]
        cells["Advisor"] = next(advisor for _, advisor in groups.values() if advisor != right)


def _workbook(path, **sheets):
    book = openpyxl.Workbook(write_only=True)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append([None if cell == "" else cell for cell in row])
    book.save(path)
    return path
