"""Install Receipts as a user would, away from the checkout, then run each desk, the window and the local models.

    python3 packaging/check_install.py wheel                     the wheel, built from this checkout
    python3 packaging/check_install.py git                       the last commit, from a git URL
    python3 packaging/check_install.py dist/Receipts/receipts    a program that is already built

For Linux, with xwininfo and a display: put `xvfb-run -a` in front if there is none.

The models are downloaded (770 MB), unless RECEIPTS_MODELS_HOME names a Receipts home that has them.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from launch import ROOT, private_uv

WINDOW_SECONDS = 60
# Enough to find a display and a temporary folder. No key, and no path into the checkout.
KEPT_VARIABLES = ("PATH", "HOME", "DISPLAY", "XAUTHORITY", "LANG", "TMPDIR")
# Passed on to the download alone: where the model hub is, and how this network reaches it.
NETWORK_VARIABLES = re.compile(r"HF_.*|SSL_CERT_.*|.*_PROXY", re.IGNORECASE)
CLAIM = "Gullhaven Tidal opened 12 new stations in 2023."
SOURCE = "Tom Vell resigned as chief executive of Norrick on grounds of ill health."
PARAPHRASE = "Tom Vell stepped down as the head of Norrick because he was unwell."
LOG = "$ pytest\ncollected 3 items\n\ntest_tides.py ...\n\n============ 3 passed in 0.12s ============\n"


def expect(holds: object, what: str, output: str = "") -> None:
    if not holds:
        sys.exit(f"FAILED: {what}\n{output}")
    print(f"ok: {what}", flush=True)


def install(source: str, scratch: Path) -> Path:
    def uv(*arguments: object) -> None:
        subprocess.run([private_uv(), "--quiet", *map(str, arguments)], cwd=ROOT, check=True)

    if source == "wheel":
        uv("build", "--out-dir", scratch)
    # The libraries are held to the lock, so that a new release of one cannot fail a check of our own packaging.
    uv("export", "--locked", "--no-dev", "--no-emit-project", "--no-hashes", "--output-file", scratch / "locked.txt")
    uv("venv", "--python", sys.executable, scratch / "venv")
    package = next(scratch.glob("*.whl")) if source == "wheel" else f"git+{ROOT.as_uri()}"
    uv("pip", "install", "--python", scratch / "venv", "--constraints", scratch / "locked.txt", package)
    return scratch / "venv" / "bin" / "receipts"


class Installed:
    def __init__(self, program: Path, folder: Path) -> None:
        self.program, self.folder = program, folder
        self.environment = {name: os.environ[name] for name in KEPT_VARIABLES if name in os.environ}
        self.home, self.last_errors = folder / "home", ""
        self.environment["RECEIPTS_HOME"] = str(self.home)

    def start(self, *arguments: str, **variables: str) -> "subprocess.Popen[str]":
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
        return subprocess.Popen([self.program, *arguments], cwd=self.folder, env=self.environment | variables, **pipes)

    def run(self, *arguments: str, **variables: str) -> str:
        process = self.start(*arguments, **variables)
        printed, self.last_errors = process.communicate()
        expect(process.returncode == 0, f"receipts {' '.join(arguments)}", self.last_errors)
        return printed

    def answer(self, *arguments: str, **variables: str) -> dict:
        return json.loads(self.run(*arguments, "--json", **variables))

    def used_local_model(self, result: dict) -> bool:
        """Whether the saved run is stamped with the local reading model."""
        stamp = self.answer("trace", result["run_id"])["steps"][0]["event"]["stamp"]
        return any(version.startswith("local model") for version in stamp["readers"].values())


def sample_promise() -> dict:
    return json.loads((ROOT / "fixtures" / "examples.json").read_text(encoding="utf-8"))["sample"][0]


def check_desks(receipts: Installed) -> None:
    receipts.run("--version")
    receipts.run("--help")  # This imports every command.
    example = sample_promise()
    promise = receipts.answer("promise", example["promise"], "--senator", example["senator"])
    expect(promise["sample"] and promise["evidence"], "a promise finds evidence in the sample record")
    expect(receipts.answer("senate", example["promise"])["seats"], "the whole Senate has seats")
    (receipts.folder / "list.csv").write_text(f"Senator;Promise\n{example['senator']};{example['promise']}", "utf-8")
    receipts.run("batch", "list.csv", "--to", "results.xlsx")
    expect(receipts.answer("batch", "results.xlsx")["evidence"], "a workbook is written and read")

    (receipts.folder / "source.txt").write_text(f"The board met in May. {CLAIM}", encoding="utf-8")
    claim = receipts.answer("claim", CLAIM, "--source", "source.txt")
    expect(claim["verdict"] == "verified", "a claim is verified by its source")
    citations = receipts.answer("citations", "--sample")
    expect(citations["references"][0]["outcome"] == "matches", "a reference matches the sample library")

    (receipts.folder / "job.log").write_text(LOG, encoding="utf-8")
    log = receipts.answer("log", "job.log", "--question", "Did the tests pass?")
    expect(log["status"] == "done", "a log shows its tests passing")

    for suffix in ("receipt", "html", "pdf", "docx"):
        receipts.run("export", claim["run_id"], "--to", f"claim.{suffix}")
    receipts.run("verify", "claim.receipt")
    for suffix in ("html", "pdf", "docx"):
        receipts.run("claim", CLAIM, "--source", f"claim.{suffix}")


def check_window(receipts: Installed) -> None:
    _, said = receipts.start(DISPLAY="").communicate()
    expect("no display" in said and "Traceback" not in said, "with no display, it says so", said)

    window, deadline, shown = receipts.start("claim.receipt"), time.monotonic() + WINDOW_SECONDS, False
    while not shown and window.poll() is None and time.monotonic() < deadline:
        time.sleep(1)
        listed = subprocess.run(["xwininfo", "-root", "-tree"], capture_output=True, errors="replace").stdout
        shown = re.search(r'"Receipts"\) +\d{3,}x\d{3,}', listed)
    time.sleep(3)  # For the receipt to open, and any fault in that to be printed.
    window.terminate()
    _, errors = window.communicate()
    expect(shown and window.returncode == 0 and "Traceback" not in errors, "the window opens and closes", errors)


def get_models(receipts: Installed) -> None:
    """Borrow both models from the home that RECEIPTS_MODELS_HOME names, or else download them as a user would."""
    # Only an imported record can be indexed, so the bundled sample goes out as a pack and comes back in.
    receipts.run("record", "export", "sample.zip")
    receipts.run("record", "import", "sample.zip")
    if lender := os.environ.get("RECEIPTS_MODELS_HOME"):
        models = Path(lender).resolve() / "models"
        whole = (models / "reader").is_dir() and (models / "embedding").is_dir()
        expect(whole, f"RECEIPTS_MODELS_HOME ({lender}) has both models", "Run “receipts record index” in that home.")
        (receipts.home / "models").mkdir(exist_ok=True)
        (receipts.home / "models" / "reader").symlink_to(models / "reader")
        status = receipts.answer("record", "index", "--model", str(models / "embedding"))
    else:
        network = {name: value for name, value in os.environ.items() if NETWORK_VARIABLES.fullmatch(name)}
        status = receipts.answer("record", "index", **network)
    ready = all(model["state"] == "ready" for model in status["models"].values())
    expect(ready, "the search model and the reading model are installed", receipts.last_errors[-1000:])


def check_local_models(receipts: Installed) -> None:
    """Each check is made before and after the models arrive, to show that it was they that read it."""
    example = sample_promise()
    (receipts.folder / "report.txt").write_text(f"{CLAIM} {PARAPHRASE}", encoding="utf-8")
    (receipts.folder / "news.txt").write_text(f"{CLAIM}\n\n{SOURCE}", encoding="utf-8")

    def promise_and_briefing() -> tuple[dict, dict]:
        promise = receipts.answer("promise", example["promise"], "--senator", example["senator"])
        return promise, receipts.answer("briefing", "report.txt", "--source", "news.txt")

    promise, briefing = promise_and_briefing()
    expect(not any(map(receipts.used_local_model, (promise, briefing))), "no run names a model before the download")
    expect(briefing["claims"][1]["verdict"] == "needs_check", "without the model, a paraphrase is not verified")

    get_models(receipts)
    promise, briefing = promise_and_briefing()
    expect(receipts.used_local_model(promise), "the local model reads a promise")
    expect(promise["verdict"] == "KEPT", "it finds the promise kept", promise["headline"])
    expect(receipts.used_local_model(briefing), "the local model reads a briefing")
    expect(
        briefing["claims"][1]["verdict"] == "verified", "it verifies the paraphrase", briefing["claims"][1]["reason"]
    )


def main() -> None:
    if len(sys.argv) != 2 or not (sys.argv[1] in ("wheel", "git") or Path(sys.argv[1]).is_file()):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory(prefix="receipts-") as name:
        source, scratch = sys.argv[1], Path(name)
        receipts = Installed(
            install(source, scratch) if source in ("wheel", "git") else Path(source).resolve(), scratch
        )
        check_desks(receipts)
        check_window(receipts)
        check_local_models(receipts)


if __name__ == "__main__":
    main()
