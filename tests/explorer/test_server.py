import json
import mimetypes
import re
import signal
import subprocess
import sys
from http.client import HTTPConnection
from urllib.parse import urlencode

import pytest

from firth.explorer.playground import MAX_TEXT
from firth.explorer.server import ASSETS, PAGES


def get(site, path, **headers):
    connection = HTTPConnection(site.removeprefix("http://"), timeout=60)
    connection.request("GET", path, headers=headers)
    with connection.getresponse() as response:
        return response.status, response.read(), response.headers


@pytest.mark.parametrize("host", ["example.org", "localhost.example.org", "127.0.0.1.example.org"])
@pytest.mark.parametrize("path", ["/", "/api/about", "/assets/app.js"])
def test_a_foreign_host_is_refused(site, host, path):
    assert get(site, path, Host=host)[0] == 400
    assert get(site, path, Host="localhost:8765")[0] == 200


@pytest.mark.parametrize(
    "path",
    [
        "/assets/../server.py",
        "/assets/%2e%2e/server.py",
        "/assets/..%2fserver.py",
        "/server.py",
        f"/assets/{ASSETS.parent}/server.py",
    ],
)
def test_no_file_outside_the_assets_is_served(site, path):
    assert get(site, path)[0] == 404


def test_every_page_forbids_other_sources(site):
    for name in PAGES:
        assert "default-src 'self'" in get(site, f"/{name}")[2]["Content-Security-Policy"]


def test_the_playground_has_a_limit(site):
    text = "a bc " * (MAX_TEXT // 5 - 1) + "a bcd"
    assert get(site, "/api/play?" + urlencode({"text": text}))[0] == 200
    status, body, _ = get(site, "/api/play?" + urlencode({"text": text + "e"}))
    assert (status, json.loads(body)["error"].count("3,000")) == (413, 1)


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("word?word=zebra", "pruned"),
        ("word?word=cat&min_pair=nan", "must be a number"),
        ("dimensions?dim=9", "at most 8"),
        ("dimensions?dim=x", "must be a number"),
        ("axis?low=cat", "as many"),
        ("analogy?a=cat&b=dog&c=car&method=x", "one of"),
        ("heat?words=" + "cat," * 31, "1 to 30"),
        ("play?text=...", "no words"),
        ("play?text=a+b&window=99", "at most 10"),
        ("search?query=cat", "firth index"),
    ],
)
def test_a_bad_question_gets_its_cause(site, path, cause):
    assert cause in json.loads(get(site, f"/api/{path}")[1])["error"]


def test_the_command_serves_until_it_is_stopped(saved, corpus, cli):
    command = [sys.executable, "-m", "firth", "explore", saved, "--corpus", corpus, "--no-browser"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*command, "--port", "0"], **pipes) as child:
        try:
            site = re.search(r"http://127\.0\.0\.1:(\d+)", child.stdout.readline())
            assert json.loads(get(site[0], "/api/explain?word=cat&with=dog")[1])["examples"]
            assert "--port" in cli.error("explore", saved, "--port", site[1])
        finally:
            child.send_signal(signal.SIGINT)
        assert child.communicate()[1] == "Stopped.\n"


def test_scripts_have_their_type_whatever_the_system_says(serve, model):
    mimetypes.add_type("text/plain", ".js")
    assert get(serve(model), "/assets/app.js")[2]["Content-Type"].startswith("text/javascript")
