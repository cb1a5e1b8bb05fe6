import csv

from ui.cli import main


def roster(folder):
    path = folder / "roster.csv"
    rows = [
        f"2024{n:02d},{'经常缺勤' if n < 8 else '正常'},{'是' if n < 6 else '否'}"
        for n in range(20)
    ]
    path.write_text("\n".join(["学号,出勤,学业预警", *rows]), encoding="utf-8")
    return str(path)


def read(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def test_writes_the_rules_of_a_roster(tmp_path):
    out = tmp_path / "rules.tsv"
    arguments = ["--target", "学业预警", "--min-conf", "0.5"]
    assert main(["mine", roster(tmp_path), "--out", str(out), *arguments]) == 0
    assert list(read(out)[1].items()) == [
        ("rule", '出勤(A,"经常缺勤") -> 学业预警(A,"是")'),
        ("support", "6"),
        ("head_coverage", "0.3"),
        ("body_size", "8"),
        ("pca_body_size", "8"),
        ("std_confidence", "0.75"),
        ("pca_confidence", "0.75"),
        ("weight", "0.525"),
    ]


def test_no_rules_is_a_warning_and_a_header(tmp_path, capsys):
    out = tmp_path / "rules.tsv"
    assert main(["mine", roster(tmp_path), "--out", str(out), "--no-constants"]) == 0
    assert out.read_text("utf-8").startswith("rule\t")
    assert read(out) == []
    assert "constants" in capsys.readouterr().err


def test_a_bad_setting_leaves_the_old_file(tmp_path, capsys):
    out = tmp_path / "rules.tsv"
    out.write_text("old")
    assert main(["mine", roster(tmp_path), "--out", str(out), "--min-conf", "50"]) == 1
    assert "between 0 and 1" in capsys.readouterr().err
    assert out.read_text() == "old"
