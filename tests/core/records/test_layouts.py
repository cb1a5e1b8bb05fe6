"""The same records, laid out as other colleges' systems export them. All data is synthetic."""

import pytest

from tests.american_college import TERMS, write_college

IDS = [f"2400{n:02}" for n in range(12)]
ROSTER = "学号,姓名,班级\n" + "".join(f"{s},名{s},甲班\n" for s in IDS)
TRANSCRIPT = "学号,课程,学分,成绩\n" + "".join(
    f"{s},数学,4,{50 if n < 9 else 80}\n{s},英语,2,90\n" for n, s in enumerate(IDS)
)


def rows(headings, cells, students=IDS):
    return f"{headings}\n" + "".join(f"{s},{cells}\n" for s in students)


def test_a_college_with_letter_grades_and_a_sheet_for_each_semester(tmp_path, office_of):
    files, truth = write_college(tmp_path)
    office = office_of(files)
    assert "did not match" not in office.said and "gives no records" not in office.said
    assert "student id" not in office.said
    for term in TERMS:
        gpa, failed, absent, standing = (
            office.column(name, term)
            for name in ("GPA", "Credits failed", "Absent count", "Academic Standing")
        )
        assert len(gpa) == 240
        for student in gpa:
            assert float(gpa[student]) == pytest.approx(truth.gpa[student, term], abs=0.0051)
            assert int(failed[student]) == truth.credits_failed[student, term]
            assert int(absent[student]) == truth.absences[student, term]
            assert (standing[student] or "Good Standing") == truth.standing[student, term]
    assert office.students().columns["Academic Standing"].total.levels == ("Probation",)
    assert {s for s, on in office.column("Dean's List").items() if on} == truth.deans_list


def test_figures_with_a_column_for_each_term_are_each_terms_totals(office):
    headings = "学号,2024-2025-1平均绩点,2024-2025-1不及格学分,平均绩点(2025春),不及格学分(2025春)"
    read = office({"名册": ROSTER, "汇总": rows(headings, "3.1,2,2.5,5") + "240099,,,1.5,9\n"})
    assert read.column("平均绩点", "2024-2025-1")[IDS[0]] == "3.1"
    assert read.column("平均绩点")[IDS[0]] == "2.5"
    assert read.column("不及格学分", "all")[IDS[0]] == "7"
    assert "2024-2025-1平均绩点" in {relation for _, relation, _ in read.triples}


def test_courses_of_several_terms_side_by_side_keep_their_terms(office):
    sheet = rows("学号,2024秋高等数学,2024秋大学英语,2025春线性代数,2025春大学英语", "54,66,80,90")
    read = office({"成绩": sheet})
    assert [read.column("平均分", t)[IDS[0]] for t in ("2024秋", "2025春")] == ["60", "85"]


def test_each_terms_sheet_of_counts_continues_the_last(office):
    first, second = (
        rows("学号,旷课次数,迟到次数", "1,2"),
        rows("学号,旷课次数,迟到次数", "3,0", IDS[:6]),
    )
    read = office({"名册": ROSTER, "缺勤2024-2025-1": first, "缺勤2024-2025-2": second})
    assert "disagree" not in read.said
    assert [read.column("旷课次数", t)[IDS[0]] for t in ("2024-2025-1", None, "all")] == [*"134"]
    assert read.column("旷课次数")[IDS[-1]] == ""


@pytest.mark.parametrize(
    "days",
    ["2024-09-02,2024-09-09,2025-03-17", "9/2/2024,9/9/2024,3/17/2025", "9月2日,9月9日,3月17日"],
)
def test_a_roll_with_a_column_for_each_day_is_events(office, days):
    roll = rows(f"学号,{days}", "旷课,旷课,迟到", IDS[:3]) + "".join(
        f"{s},,迟到,\n" for s in IDS[3:]
    )
    read = office({"点名册2024-2025学年": roll})
    assert list(read.column("旷课次数", "2024-2025-1").values()) == ["2"] * 3 + ["0"] * 9
    assert read.column("旷课次数", "2024-2025-2")[IDS[0]] == "0"
    assert all(relation.evidence for relation in read.facts.relations)


def test_the_day_on_which_something_happened_is_no_birthday(office):
    events = "发生日期,学号,内容\n" + "".join(f"2024/10/{d},{IDS[0]},缺课\n" for d in (14, 15))
    assert office({"名册": ROSTER, "记录": events}).column("缺课次数")[IDS[0]] == "2"


def test_a_list_of_failures_gives_no_mean_mark(office):
    failures = rows("学号,课程,学分,成绩", "物理,3,55", IDS[:9]) + f"{IDS[0]},化学,2,30\n"
    read = office({"名册": ROSTER, "成绩2024-2025-1": TRANSCRIPT, "挂科2024-2025-2": failures})
    assert [read.column("不及格学分")[s] for s in (IDS[0], IDS[-1])] == ["5", "0"]
    for name in ("平均分", "修读门数", "班级排名", "平均分变化"):
        assert set(read.column(name).values()) == {""}
    assert read.column("平均分", "all")[IDS[0]] == "70"


@pytest.mark.parametrize(("name", "heading"), [("补考", "成绩"), ("登记", "补考成绩")])
def test_a_sheet_of_resits_clears_what_is_owed(office, name, heading):
    resits = rows(f"学号,课程,学分,{heading}", "数学,4,65", IDS[:5]) + f"{IDS[0]},英语,2,95\n"
    read = office({"名册": ROSTER, "成绩2024-2025-1": TRANSCRIPT, f"{name}2024-2025-1": resits})
    assert not read.college.disagreements
    assert [read.column(total)[IDS[1]] for total in ("不及格学分", "仍未通过学分")] == ["4", "0"]


def test_a_transcript_that_includes_resits_is_not_all_resits(office):
    assert office({"成绩含补考2024-2025-1": TRANSCRIPT}).column("不及格学分")[IDS[0]] == "4"


@pytest.mark.parametrize(
    ("heading", "yes", "no"), [("Result", "Pass", "Fail"), ("是否及格", "是", "否")]
)
def test_a_sheet_that_says_what_passed_is_believed(office, heading, yes, no):
    sheet = f"Student ID,Module,Credits,Mark,{heading}\n" + "".join(
        f"{s},Law,15,45,{yes}\n{s},Art,20,38,{no}\n{s},Logic,10,72,{yes}\n" for s in IDS
    )
    failed = "Credits failed" if heading.isascii() else "不及格学分"
    assert set(office({"Fall 2024": sheet}).column(failed).values()) == {"20"}


def test_a_name_is_matched_in_either_order_unless_both_are_on_the_roster(office):
    names = ["Wei Li", "Li Wei", "Cara Hartwell", "Ben Ashby", "Ben Ashby"]
    roster = "Student ID,Name,Class\n" + "".join(f"{IDS[n]},{x},A\n" for n, x in enumerate(names))
    prizes = 'Name,Prize\nLi Wei,Gold\n"Hartwell, Cara",Gold\n"Ashby, Ben",Gold\n'
    read = office({"roster": roster, "Awards Fall 2024": prizes})
    assert [s for s, prize in read.column("Prize").items() if prize] == IDS[1:3]
    assert "left out" in read.said


def test_letter_grades_rank_by_gpa_in_the_students_own_group(tmp_path, office_of):
    office = office_of(write_college(tmp_path, count=60)[0])
    group, rank = office.column("Advising Group"), office.column("Rank in class")
    gpa, before = ({s: float(x) for s, x in office.column("GPA", t).items()} for t in TERMS[:0:-1])
    for student, change in office.column("Change in GPA").items():
        assert int(rank[student]) == 1 + sum(
            gpa[s] > gpa[student] for s in gpa if group[s] == group[student]
        )
        assert float(change) == pytest.approx(gpa[student] - before[student])


def test_other_systems_words_for_credits_voiding_classes_and_grants(office):
    roster = "Matric No,Tutor Group\n" + "".join(f"{s},G{int(s) % 2}\n" for s in IDS)
    units = "Matric No,Unit,Credit Points,Result,GP,Valid\n" + "".join(
        f"{s},Law,6,55,0,Y\n{s},Art,3,52,0,N\n{s},Logic,4,80,3,Y\n" for s in IDS
    )
    read = office(
        {
            "students": roster,
            "groups": "Tutor Group,Form Tutor\nG0,Reed\nG1,Moss\n",
            "units Fall 2024": units,
            "Merit 2024-2025": rows("Matric No,Merit Class", "First", IDS[:3]),
            "Grants 2024-2025": rows("Matric No,Tier,Amount", "High,900", IDS[:3]),
        }
    )
    assert [read.column(name)[IDS[0]] for name in ("Credits failed", "GPA")] == ["6", "1.2"]
    assert read.column("Merit Class")[IDS[0]] == "First"
    assert ("G0", "Form Tutor", "Reed") in read.triples
    assert not {"High", "900"} & {value for _, _, value in read.triples}


@pytest.mark.parametrize("number", ["101", "101.0", "1.01E+02"])
def test_a_course_is_its_subject_and_number_wherever_they_stand(office, number):
    sheet = "Catalog Nbr,Student ID,Grade,Term,Subject\n" + "".join(
        f"{number},{s},F,Fall 2024,BIOL\n{number},{s},B,Fall 2024,MATH\n"
        f"201,{s},A,Spring 2025,BIOL\n"
        for s in IDS
    )
    (results,) = office({"grades": sheet}).college.registers
    assert sorted(results.items) == ["BIOL 101", "BIOL 201", "MATH 101"]
    assert results.first_sitting.all()
