import random
from itertools import permutations

from core.facts import Basis, Facts, Origin, Relation, ValueKind
from core.records.merge import merge_facts

ROSTER = "学号,姓名,班级\n09990001,王伟,A\n23990002,王伟,B\n23990003,何川,B\n23990004,白鹭,B\n"


def test_files_join_on_the_id_and_strangers_are_listed(load):
    loaded = load(roster=ROSTER, labs="学生学号,实验室\n9990001,甲\n23990003,乙\n23990099,乙\n")
    assert {("09990001", "实验室", "甲"), ("23990099", "实验室", "乙")} <= loaded.triples
    assert "1 row did not match (the id is not on the main roster): 23990099 (row 4)" in loaded.said
    assert "9990001 = 09990001" in loaded.said
    assert loaded.relations["实验室"].blank_cells == 2


def test_a_ledger_of_names_is_matched_where_the_name_is_unique_in_any_order(load):
    files = {"roster": ROSTER, "prizes": "姓名,奖项\n何川,甲\n何川,乙\n王伟,丙\n路人,丁\n"}
    for order in permutations(files):
        loaded = load(**{name: files[name] for name in order})
        assert {(s, o) for s, relation, o in loaded.triples if relation == "奖项"} == {
            ("23990003", "甲"),
            ("23990003", "乙"),
            ("王伟 (prizes.csv#4)", "丙"),
            ("路人", "丁"),
        }
        assert "not unique" in loaded.said and "路人" in loaded.said


def test_namesakes_are_never_merged(load):
    def subjects(relation, **files):
        return {s for s, name, _ in load(**files).triples if name == relation}

    assert len(subjects("奖项", a="姓名,奖项\n王伟,甲\n王伟,乙\n")) == 2
    assert len(subjects("班级", a="姓名,班级\n王伟,A\n", b="姓名,班级\n王伟,B\n")) == 2
    assert len(subjects("班级", a="学号,姓名,班级\n1,王伟,A\n,王伟,B\n")) == 2
    assert "23990003" not in subjects(
        "奖项", a=ROSTER, b="姓名,性别,奖项\n何川,男,甲\n何川,女,乙\n"
    )


def test_rows_without_id_or_name_never_join(load):
    loaded = load(a="sex,age\nF,x\nM,y\nF,y\n", b="sex,age\nM,x\nM,y\nF,y\n")
    assert len({subject for subject, _, _ in loaded.triples}) == 6


def test_a_list_of_classes_joins_to_the_classes_of_the_roster(load):
    loaded = load(roster=ROSTER, classes="班级,辅导员\nA,周岚\nB,欧阳\n")
    assert ("A", "辅导员", "周岚") in loaded.triples and loaded.facts.entities.count("A") == 1
    assert "did not match" not in loaded.said


def test_disagreements_between_files_are_reported(load):
    said = load(roster=ROSTER, other="学号,姓名,班级,宿舍\n23990003,何山,C,x\n").said
    assert "disagree on 班级 for 1 student" in said and "another name" in said


def test_files_share_their_bands_and_the_case_of_their_headings(load):
    low = "id,GPA\n" + "".join(f"A{n},{1 + n / 20}\n" for n in range(20))
    high = "id,gpa\n" + "".join(f"B{n},{2 + n / 20}\n" for n in range(20))
    loaded = load(low=low, high=high)
    assert len(loaded.relations) == 1 and len(loaded.values("gpa")) == 5


def test_merging_equals_coding_everything_at_once():
    chance = random.Random(1)
    relations = [Relation("c", ValueKind.CATEGORY), Relation("d", ValueKind.NUMBER), Relation("l")]
    added = Origin(basis=Basis.CONFIRMED)
    for _ in range(30):
        first, second = (
            [
                (*map(chance.choice, ("uvwx", "cdl", "wxyz")), chance.choice([0.5, 1]))
                for _ in range(chance.randrange(12))
            ]
            for _ in range(2)
        )
        parts = [Facts.from_triples(first, relations), Facts.from_triples(second, origin=added)]
        merged, whole = merge_facts(parts), Facts.from_triples(first + second, relations)
        assert list(merged.triples()) == list(whole.triples())
        assert (merged.entities, merged.scope.tolist()) == (whole.entities, whole.scope.tolist())
        for triple, origin in zip(merged.triples(), merged.origin, strict=True):
            assert (merged.origins[origin] == added) == (triple not in first)


def test_absence_from_a_short_ledger_means_none_but_from_a_long_one_is_unknown(load):
    labs = "学号,实验室\n23990003,乙\n"
    marks = "学号,等级\n23990002,优\n23990003,良\n23990004,良\n"
    relations = load(roster=ROSTER, labs=labs, marks=marks).relations
    assert [name for name, relation in relations.items() if relation.blank_means_none] == ["实验室"]
