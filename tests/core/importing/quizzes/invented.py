"""Random quiz results, written out with a random mix of the habits of teachers and platforms."""

import csv
from datetime import datetime, timedelta

from openpyxl import Workbook

CONCEPTS = ["极限", "导数", "Mean, Median", "不定积分", "概率", "Total differential"]
VERDICTS = [(1, 0), ("对", "错"), ("√", "×"), (True, False), ("Y", "N"), ("正确", "错误")]
BLANKS = [None, None, "-", "缺考", "未作答", "/", "N/A"]
CLOCKS = [
    lambda t: t,
    lambda t: f"{t.year}/{t.month}/{t.day} {t.hour}:{t.minute:02}",
    lambda t: f"{t.year}年{t.month}月{t.day}日 {t.hour}时{t.minute}分",
    lambda t: t.strftime("%d %B %Y %I:%M %p"),
    lambda t: t.strftime("%Y%m%d%H%M%S"),
    lambda t: round((t - datetime(1970, 1, 1)).total_seconds() * 1000),
]


class Quiz:
    """`truth` is what must be read: student, question, concept and result, in order."""

    def __init__(self, random):
        self.random, pick = random, random.choice
        count = random.randint(4, 9)
        self.students = [
            form.format(n + 1)
            for form in [pick(["2025{:04}", "0{:05}", "S{:03}"])]
            for n in range(random.randint(8, 25))
        ]
        form = pick(["Q{}", "第{}题", "{}", "题{}", "Question {}", "单选{}", "1-{}"])
        self.questions = [form.format(n + 1) for n in range(count)]
        self.concepts = [pick(CONCEPTS) for _ in range(count)] if self.chance(0.7) else None
        self.kind = pick(["verdicts", "marks", "options"])
        self.full = [pick([2, 5, 10]) for _ in range(count)]
        self.options = pick(["ABCD", "1234", "对错", "TF"])
        self.keys = [pick(self.options) for _ in range(count)]
        self.verdicts, self.blank = pick(VERDICTS), pick(BLANKS)
        self.right = [
            [None if self.chance(0.08) else self.chance(0.6) for _ in range(count)]
            for _ in self.students
        ]
        self.cells = [list(map(self._cell, row, self.full, self.keys)) for row in self.right]
        self.truth = [
            (student, self.questions[q], self.concepts[q] if self.concepts else "", right)
            for student, row in zip(self.students, self.right, strict=True)
            for q, right in enumerate(row)
            if right is not None
        ]

    def chance(self, share=0.35):
        return self.random.random() < share

    def _cell(self, right, full, key):
        if right is None:
            return self.blank
        if self.kind == "marks":
            return full * self.random.choice([1, 1, 0.8, 0.6] if right else [0, 0, 0.5])
        if self.kind == "options":
            return key if right else self.random.choice(self.options.replace(key, ""))
        return self.verdicts[not right]

    def _about_students(self):
        """Columns as a heading and a value for each student; the id comes first."""
        pick, count = self.random.choice, len(self.students)
        others = [
            (pick(["姓名", "Name", "学生姓名"]), [f"王{chr(0x4F00 + n)}" for n in range(count)]),
            (pick(["班级", "Class", "小组"]), [pick([1, 2]) for _ in range(count)]),
            (pick(["总分", "Total", "成绩", "Score"]), [pick(range(100)) for _ in range(count)]),
            (pick(["排名", "Rank", "用时(秒)"]), [pick(range(1, 99)) for _ in range(count)]),
            ("备注", [pick([None, None, "补考"]) for _ in range(count)]),
        ]
        heading = pick(["学号", "学 号", "Student ID", "student_id", "学号(必填)", "考号"])
        return [(heading, self.students), *(other for other in others if self.chance())]

    def _about_questions(self):
        pick, found = self.random.choice, []
        if self.concepts:
            found.append((pick(["知识点", "考点", "Concept", "Topic", "知识点："]), self.concepts))
        if self.kind == "marks":
            found.append((pick(["满分", "分值", "Max marks", "Points Possible"]), self.full))
        if self.kind == "options":
            found.append((pick(["正确答案", "标准答案", "Answer key"]), self.keys))
        if self.chance(0.2):
            found.append(("题型", [pick(["选择", "填空"]) for _ in self.questions]))
        self.random.shuffle(found)
        return found

    def score_sheet(self):
        people = self._about_students()
        cut = self.random.randint(1, len(people))
        if self.chance():
            people, cut = [("序号", range(1, len(self.students) + 1)), *people], cut + 1
        label = cut - 1 if self.chance() else 0

        def line(about, cells):
            return [*about[:cut], *cells, *about[cut:]]

        def labelled(text, cells):
            return line([text if n == label else None for n in range(len(people))], cells)

        header = [line([heading for heading, _ in people], self.questions)]
        described = [labelled(*each) for each in self._about_questions()]
        body = [
            line([values[n] for _, values in people], cells) for n, cells in enumerate(self.cells)
        ]
        if self.chance(0.2):
            body.insert(5, header[0])
        if self.chance():
            means = [round(self.random.random(), 2) for _ in self.questions]
            body.append(labelled(self.random.choice(["平均分", "得分率", "Average"]), means))
        return self.random.choice(
            [header + described + body, described + header + body, header + body + described]
        )

    def transposed_sheet(self):
        about = [(self.random.choice(["题号", "Question"]), self.questions)]
        about += self._about_questions()
        return [[heading for heading, _ in about] + self.students] + [
            [values[q] for _, values in about] + [row[q] for row in self.cells]
            for q in range(len(self.questions))
        ]

    def long_log(self):
        pick = self.random.choice
        places = [(s, q) for s in range(len(self.students)) for q in range(len(self.questions))]
        result = {
            "verdicts": ["是否正确", "对错", "correct", "Is Correct", "结果"],
            "marks": ["得分", "Points earned", "本题得分"],
            "options": ["学生答案", "Response", "作答"],
        }
        about = [(pick(["题号", "题目ID", "Question", "item_id"]), self.questions)]
        about += self._about_questions()
        columns = [(pick(result[self.kind]), [self.cells[s][q] for s, q in places])]
        columns += [(h, [values[s] for s, _ in places]) for h, values in self._about_students()]
        columns += [(h, [values[q] for _, q in places]) for h, values in about]
        order = list(range(len(places)))
        if self.chance(0.6):
            start, clock = datetime(2025, 9, 29, 8, 5), pick(CLOCKS)
            times = [clock(start + timedelta(hours=7 * q, minutes=s)) for s, q in places]
            columns.append((pick(["答题时间", "提交时间", "timestamp", "Date"]), times))
            self.random.shuffle(order)
        elif self.chance():
            columns.append(
                (pick(["答题时间", "用时", "time"]), [pick(range(5, 90)) for _ in places])
            )
        self.random.shuffle(columns)
        return [[h for h, _ in columns]] + [[values[n] for _, values in columns] for n in order]

    def save(self, rows, folder):
        if self.chance():
            rows = [["2025 秋 高等数学 第一次测验"], *[[]] * self.chance(), *rows]
        if self.chance(0.2):
            rows = [*rows, [], ["制表人：周岚"]]
        if self.chance():
            workbook = Workbook()
            for row in rows:
                workbook.active.append(row)
            workbook.save(folder / "quiz.xlsx")
            return folder / "quiz.xlsx"
        with (folder / "quiz.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, delimiter=self.random.choice(",;\t")).writerows(rows)
        return folder / "quiz.csv"
