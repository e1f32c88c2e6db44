import json
import subprocess
import sys

TARIFFS = ("promise", "I will end the tariffs on Valdoria", "--senator", "Tanglewood")


def test_json_is_alone_on_standard_output_and_has_the_promised_fields(cli):
    done = cli(*TARIFFS, "--json")
    result = json.loads(done.stdout)
    assert (done.exit_code, result["state"], result["verdict"], result["reading"]) == (0, "decided", "KEPT", "KEPT")
    assert {"run_id", "coverage", "sample"} <= set(result)
    fields = "item_id kind measure_id url rollcalls governing_rollcall alignment confidence quote gate flags"
    assert set(fields.split()) <= set(result["evidence"][0])
    assert "Searching the record" in done.stderr


def test_the_answer_in_words_is_marked_as_a_sample_and_its_trace_can_be_printed(cli):
    said = cli(*TARIFFS).stdout
    assert "everything here is invented" in said
    assert "Voice votes leave no individual record" in said
    run_id = said.split()[-1]
    assert "The hash chain is whole." in cli("trace", run_id).stdout
    assert json.loads(cli("trace", run_id, "--json").stdout)["steps"][-1]["event"]["state"] == "decided"


def test_unusable_input_exits_2_with_one_sentence(cli):
    done = cli("promise", "I will cap fees", "--senator", "Larkspur", "--json")
    assert (done.exit_code, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert "Imogen Larkspur" in done.stderr
    assert cli("trace", "nothing").exit_code == 2


def test_a_home_that_cannot_be_written_gets_one_sentence(cli, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("RECEIPTS_HOME", str(tmp_path / "file" / "home"))
    done = cli(*TARIFFS)
    assert (done.exit_code, done.stderr.count("\n")) == (2, 1)
    assert "set RECEIPTS_HOME" in done.stderr


def test_a_bad_row_gives_its_own_error_and_the_rest_go_on(cli, tmp_path):
    good = {"id": "a", "kind": "promise", "text": "I will end the tariffs on Valdoria", "senator": "Tanglewood"}
    rows = [
        "{not json",
        json.dumps(good | {"id": "b", "date": "soon"}),
        json.dumps({"id": "c", "kind": "promise"}),
        json.dumps(good),
    ]
    (tmp_path / "rows.jsonl").write_text("\n".join(rows))
    results = [json.loads(line) for line in cli("batch", tmp_path / "rows.jsonl", "--json").stdout.splitlines()]
    assert [(r["id"], r["state"]) for r in results] == [
        ("1", "error"),
        ("b", "error"),
        ("c", "error"),
        ("a", "decided"),
    ]


def test_a_check_loads_neither_qt_nor_an_sdk():
    program = (
        "import sys; from app.cli.main import receipts;"
        f"receipts({list(TARIFFS)!r}, standalone_mode=False);"
        "print([name for name in ('PySide6', 'anthropic', 'openai', 'onnxruntime') if name in sys.modules])"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, encoding="utf-8", check=True)
    assert done.stdout.splitlines()[-1] == "[]"
