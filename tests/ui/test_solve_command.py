import csv

import pytest

from ui.cli import main


def read(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.reader(file, delimiter="\t"))


def solve(folder, out):
    files = ["--observed", folder / "observed.tsv", "--targets", folder / "targets.tsv"]
    return main([str(part) for part in ("solve", folder / "rules.psl", *files, "--out", out)])


@pytest.fixture
def problem(tmp_path):
    def write(observed, rules="3: 加入(A,B) -> 成员(B,A) ^2\n1: !成员(A,B) ^2"):
        (tmp_path / "rules.psl").write_text(rules, "utf-8")
        (tmp_path / "observed.tsv").write_text(observed, "utf-8")
        (tmp_path / "targets.tsv").write_text("甲\t成员\t007\n甲\t成员\t002\n", "utf-8")
        return solve(tmp_path, tmp_path / "out.tsv")

    return write


@pytest.mark.parametrize("name", ["tiny", "one_value", "flat", "collective"])
def test_the_reference_problems(shared, tmp_path, capsys, name):
    folder = shared / "data" / "map" / name
    assert solve(folder, tmp_path / "out.tsv") == 0
    found, expected = read(tmp_path / "out.tsv")[1:], read(folder / "expected.tsv")
    assert [row[:3] for row in found] == [row[:3] for row in expected]
    assert max(abs(float(a[3]) - float(b[3])) for a, b in zip(found, expected, strict=True)) < 1e-4
    assert not capsys.readouterr().err


@pytest.mark.parametrize(
    "observed",
    [
        "007\t加入\t甲\t0.8\n002\t加入\t甲\n",
        "Relation,Subject,Object,Truth\r\n\r\n加入,007,甲,80%\r\n加入,002,甲,\r\n",
        "007;加入;甲;0,8\n002;加入;甲;1\n002;加入;甲;1\n",
    ],
)
def test_observed_facts_as_people_save_them(problem, tmp_path, observed):
    assert problem(observed) == 0
    assert read(tmp_path / "out.tsv") == [
        ["subject", "relation", "object", "truth"],
        ["甲", "成员", "007", "0.600000"],
        ["甲", "成员", "002", "0.750000"],
    ]


@pytest.mark.parametrize(
    ("observed", "cause"),
    [
        ("007\t加入\t甲\t1.2\n", "row 1: the truth “1.2”"),
        ("007\t加入\t甲\t1\n007\t加入\t甲\t0.5\n", "row 2: an earlier row"),
        ("007\t加入\t甲\n007\t加入\n", "row 2: a subject"),
        ("甲\t成员\t007\n", "both observed and a target"),
    ],
)
def test_bad_facts_are_refused(problem, tmp_path, capsys, observed, cause):
    assert problem(observed) == 1
    assert cause in capsys.readouterr().err
    assert not (tmp_path / "out.tsv").exists()


def test_a_misspelt_relation_is_warned_of(problem, capsys):
    assert problem("007\t加入\t甲\n", "1: 加如(A,B) -> 成员(B,A)") == 0
    assert "no column “加如”" in capsys.readouterr().err
