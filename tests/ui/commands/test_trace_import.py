import pytest

from ui.cli import main


@pytest.fixture
def run(tmp_path, capsys):
    def imported(text, *options, out="out.csv"):
        (tmp_path / "in.csv").write_text(text, encoding="utf-8")
        arguments = [str(tmp_path / "in.csv"), "--out", str(tmp_path / out), *options]
        status = main(["trace", "import", *arguments])
        written = (tmp_path / out).read_text("utf-8").splitlines() if status == 0 else None
        return written, capsys.readouterr().err

    return imported


def test_options_pick_columns_and_set_the_marking(run):
    text = 'who,item,about,got\n007,Q1,"a, b",5\n007,Q2,c,4'
    options = ["--student", "who", "--concept", "about", "--correct", "D", "--split-concepts"]
    written, said = run(text, *options, "--full-marks", "10", "--pass-share", "50%")
    assert written == [
        "student,question,concept,correct,share",
        "007,Q1,a,1,0.5",
        "007,Q1,b,1,0.5",
        "007,Q2,c,0,0.4",
    ]
    assert "at least 50%" in said


def test_a_failure_is_one_message_and_no_file(run, tmp_path):
    written, said = run("student,question,correct\n1,Q1,B")
    assert written is None and said.count("\n") == 1 and "“B” is not a result" in said
    assert not (tmp_path / "out.csv").exists()


@pytest.mark.parametrize(
    ("out", "cause"), [("in.csv", "files to read"), ("out.xlsx", "cannot write a .xlsx")]
)
def test_a_target_that_would_do_harm_is_refused(run, tmp_path, out, cause):
    text = "学号,Q1\n1,1"
    written, said = run(text, out=out)
    assert written is None and cause in said
    assert (tmp_path / "in.csv").read_text("utf-8") == text
