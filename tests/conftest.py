import json
import shutil
import subprocess
import sys

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

import firth
import samples
from firth.cli.main import program
from firth.data.sparse import RowSpool

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def _canonical_blocks():
    """The kernels rely on what a stage spools, so in the tests all of that is checked."""
    gathered = RowSpool.matrix

    def checked(self, shape, scale=0):
        matrix = gathered(self, shape, scale)
        assert all(block.is_canonical(shape[1]) for block in matrix.held())
        return matrix

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(RowSpool, "matrix", checked)
        yield


@pytest.fixture(scope="session")
def corpus(tmp_path_factory):
    path = tmp_path_factory.mktemp("text") / "corpus.txt"
    path.write_text("\n".join(samples.sentences()) + "\nzebra\n")
    return path


@pytest.fixture(scope="session")
def model(corpus):
    return firth.train(corpus, dim=8)


@pytest.fixture(scope="session")
def saved(model, tmp_path_factory):
    path = tmp_path_factory.mktemp("saved") / "model"
    model.save(path)
    return path


class CommandLine:
    """Runs `firth` in this process. An exception that would be a traceback fails the test."""

    def run(self, *arguments, **options):
        arguments = [str(argument) for argument in arguments]
        return CliRunner().invoke(program, arguments, catch_exceptions=False, **options)

    def ok(self, *arguments, **options):
        result = self.run(*arguments, **options)
        assert result.exit_code == 0, result.output
        return result

    def json(self, *arguments, **options):
        return json.loads(self.ok(*arguments, "--json", **options).stdout)

    def error(self, *arguments, **options):
        result = self.run(*arguments, **options)
        assert result.exit_code != 0
        assert result.stdout == ""
        assert result.stderr.count("Error:") == 1
        return result.stderr

    def process(self, *arguments, **options):
        command = [sys.executable, "-m", "firth", *map(str, arguments)]
        return subprocess.run(command, capture_output=True, check=False, **options)


@pytest.fixture(scope="session")
def cli():
    return CommandLine()


def pytest_addoption(parser):
    parser.addoption("--firefox", metavar="PROGRAM", help="drive this Firefox, and not Chromium")


@pytest.fixture(scope="session")
def downloads(tmp_path_factory):
    return tmp_path_factory.mktemp("downloads")


@pytest.fixture
def download(page, downloads, request):
    """Clicks something, and gives the name and the bytes of the file that is saved."""

    def by_event(target):
        with page.expect_download() as saved:
            target.click()
        # Chromium holds back downloads that come too quickly.
        page.wait_for_timeout(120)
        return saved.value.suggested_filename, saved.value.path().read_bytes()

    def from_folder(target):
        """Playwright does not hear of Firefox's downloads."""
        target.click()
        for _ in range(100):
            page.wait_for_timeout(200)
            if len(files := list(downloads.iterdir())) == 1 and (data := files[0].read_bytes()):
                files[0].unlink()
                return files[0].name, data
        pytest.fail("Nothing was saved.")

    return from_folder if request.config.getoption("firefox") else by_event


@pytest.fixture(scope="module")
def browser(request, downloads):
    from playwright.sync_api import sync_playwright

    firefox, names = (
        request.config.getoption("firefox"),
        ("chromium", "chromium-browser", "google-chrome"),
    )
    if not (found := firefox or next(filter(None, map(shutil.which, names)), None)):
        pytest.skip("Chromium is not on PATH")
    with sync_playwright() as playwright:
        if firefox:
            saving = {"browser.download.folderList": 2, "browser.download.dir": str(downloads)}
            saving["browser.download.alwaysOpenPanel"] = False
            yield playwright.firefox.launch(
                channel="moz-firefox", executable_path=found, firefox_user_prefs=saving
            )
        else:
            yield playwright.chromium.launch(executable_path=found)


@pytest.fixture(scope="session")
def accessible():
    """Fails if axe-core finds a serious or critical fault in a page."""
    from axe_playwright_python.sync_playwright import Axe

    def check(page):
        found = Axe().run(page).response["violations"]
        grave = [each for each in found if each["impact"] in ("serious", "critical")]
        assert not [(each["id"], each["nodes"][0]["html"]) for each in grave]

    return check


@pytest.fixture
def page(browser, request):
    """A console error, an exception, a dialog or a request to another host fails the test."""
    if request.node.get_closest_marker("chromium") and request.config.getoption("firefox"):
        pytest.skip("Playwright can do this only in Chromium")
    page, faults = browser.new_page(), []
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.on("pageerror", lambda error: faults.append(error))
    page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
    own = "http://127.0.0.1:", "file:", "data:", "blob:"
    page.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
    yield page
    page.close()
    assert not faults
