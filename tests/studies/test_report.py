"""The comparison report, in a browser and in print."""

import csv
import io
import pickle
import re

import pypdfium2
import pytest
from playwright.sync_api import expect

import firth
import samples
from firth.studies.compare import report
from samples import respelled

LINES = samples.zipfian(140_000, 300)


@pytest.fixture(scope="module")
def periods():
    """In the later periods, 80 words have traded places. The fourth lacks w25."""
    traded = {f"w{at}": f"w{at ^ 1}" for at in range(20, 100)}
    texts = [respelled(LINES[at::7], traded if at > 3 else {}) for at in range(7)]
    texts[3] = respelled(texts[3], {"w25": "w5"})
    return firth.compare({f"19{at}0-19{at}9": text for at, text in enumerate(texts)}, min_uses=10)


def opened(page, found, folder, **options):
    found.report(folder / "report.html", **options)
    page.goto((folder / "report.html").as_uri())


def test_every_finding_has_evidence_and_every_word_can_be_found(page, periods, tmp_path):
    opened(page, periods, tmp_path)
    findings = [each.word for each in periods.words if each.q < 0.05]
    assert len(findings) > 60
    assert page.locator("section h3").all_text_contents() == findings
    last, cells = periods.words[-1], page.locator("#search tbody tr").first.locator("td")
    page.get_by_role("searchbox").fill(last.word.upper())
    assert cells.all_inner_texts()[:4] == [
        str(len(periods.words)),
        last.word,
        "no evidence",
        f"{last.change:.3f}",
    ]
    page.get_by_role("searchbox").fill("zebra")
    expect(page.get_by_role("status")).to_contain_text("not tested")
    page.get_by_role("searchbox").fill(findings[-1])
    cells.get_by_role("link").click()
    expect(page.locator(":target")).to_contain_text(findings[-1])
    assert {"p", "q", "contexts"} <= set(page.locator("dt").all_inner_texts())


def test_it_speaks_in_sentences_and_then_in_figures(page, periods, tmp_path):
    first, last = periods.words[0], periods.words[-1]
    opened(page, periods, tmp_path, words=last.word)
    changed = sum(each.verdict == "changed" for each in periods.words)
    opening = page.locator("main > p").nth(1)
    expect(opening).to_contain_text(f"{changed} words changed")
    expect(opening.get_by_role("link").first).to_have_text(first.word)
    unsure, sure = (page.locator(f"#word-{at} > p").all_inner_texts() for at in (1, 2))
    assert unsure[0].startswith(f"There is no evidence that \u201c{last.word}\u201d changed")
    assert sure[0].startswith(f"\u201c{first.word}\u201d changed")
    group = periods.groups[0]
    assert f"{first.frequencies[group.name] / group.tokens * 1e6:,.0f} in {group.name}" in sure[1]
    assert sure[2].endswith("p < 0.001, q < 0.001.")
    assert not re.search(r"\de-\d", page.locator("main").inner_text())


@pytest.fixture(scope="module")
def uneven():
    names = {"w30": "iraq", "w31": "nation's", "w32": "w33"}
    early = respelled(LINES[:4000:2], {"w31": "nation's", "w30": "w34"})
    return firth.compare({"early": early, "late": respelled(LINES[1:4000:2], names)})


def test_key_words_and_one_group_s_words_have_a_place(page, uneven, tmp_path):
    opened(page, pickle.loads(pickle.dumps(uneven)), tmp_path)
    early, late = page.locator("#key-words > div").all_inner_texts()
    assert re.search(r"More often here: w32, w34\s+Only here: w32 \(\d+\)$", early)
    assert re.search(r"More often here: iraq, w33\s+Only here: iraq \(\d+\)$", late)
    for typed, said in {
        "Iraq": "used in one group only",
        "civil war": "Only single words are tested",
        "nation\u2019s": "no evidence that \u201cnation's\u201d changed",
    }.items():
        page.get_by_role("searchbox").fill(typed)
        expect(page.get_by_role("status")).to_contain_text(said)


def test_a_reload_stays_at_its_word(page, periods, tmp_path):
    opened(page, periods, tmp_path)
    page.get_by_role("searchbox").fill(word := periods.words[40].word)
    page.locator("#search").get_by_role("link", name=word, exact=True).click()
    page.reload()
    page.wait_for_function(
        "() => Math.abs(document.querySelector(':target').getBoundingClientRect().top) < 2"
    )
    expect(page.locator(":target h3")).to_have_text(word)


@pytest.mark.chromium
def test_only_the_first_words_are_printed_unless_all_are_asked_for(page, periods, tmp_path):
    def printed():
        with pypdfium2.PdfDocument(page.pdf(format="A4")) as pages:
            texts = [each.get_textpage().get_text_bounded() for each in pages]
        return len(texts), "".join(texts).count("Uses per million")

    opened(page, periods, tmp_path)
    pages, words = printed()
    assert (pages <= 30, words) == (True, 15)
    page.get_by_label("Show and print").check()
    assert printed()[1] == page.locator("section").count()


def test_evidence_stops_at_its_limit_and_says_so(periods, tmp_path, monkeypatch):
    monkeypatch.setattr(report, "EVIDENCE_BYTES", 250_000)
    with pytest.warns(firth.FirthWarning, match="findings have none"):
        periods.report(tmp_path / "report.html", words=periods.words[-1].word)
    text = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert 240_000 < sum(map(len, re.findall("<section .*?</section>", text))) <= 250_000
    assert "findings have none" in text


def test_a_stem_is_found_by_its_word(page, tmp_path):
    lines = respelled(LINES[:1000], {"w5": "happy"})
    opened(page, firth.compare(lines[::2], lines[1::2], stem="english"), tmp_path)
    page.get_by_role("searchbox").fill("happy")
    expect(page.locator("#search td").nth(1)).to_have_text("happy")


def test_a_trend_has_a_marked_gap(page, periods, tmp_path):
    opened(page, periods, tmp_path, words="w25")
    trend = page.locator("section").first.locator("svg")
    assert re.sub("[^ML]", "", trend.locator(".line").get_attribute("d")) == "MLLMLL"
    assert trend.locator(".gap").count() == 1


@pytest.mark.chromium
@pytest.mark.parametrize("size", [7, 20])
def test_every_group_is_printed(page, tmp_path, size):
    found = firth.compare({f"{1800 + at}0-{1800 + at}9": LINES[at::size] for at in range(size)})
    opened(page, found, tmp_path)
    with pypdfium2.PdfDocument(page.pdf(format="A4")) as pages:
        text = re.sub(
            r"[\s;]+", " ", " ".join(each.get_textpage().get_text_bounded() for each in pages)
        )
    assert " ".join(f"{seen:,}" for seen in found.words[0].frequencies.values()) in text
    assert "Settings" in text


def test_text_stays_text_on_an_accessible_page(page, tmp_path, accessible, download):
    word, group = "</script><script>alert(1)</script>", "<img src=x onerror=alert(1)>"
    names = {"w21": word, "w22": "=cmd()", "w41": "<b>"}
    a, b = (
        respelled(LINES[::2], names),
        respelled(LINES[1::2], names | {"w21": "=cmd()", "w22": word}),
    )
    found = firth.compare({group: a, "=b": b, "c": b[::-1]}, split="given")
    page.set_viewport_size({"width": 360, "height": 640})
    with pytest.warns(firth.FirthWarning, match="formula"):
        opened(page, found, tmp_path, words="w23")
    assert group in page.title()
    assert (page.locator("script").count(), page.locator("img").count()) == (2, 0)
    assert page.locator("svg").count() == 2 + page.locator("section").count()
    assert page.locator("section h3").first.text_content().startswith("w23")
    page.get_by_role("searchbox").fill("alert")
    accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.locator("#search").get_by_role("link", name=word).click()
    expect(page.locator(":target")).to_contain_text(word)
    _, data = download(page.get_by_role("link", name="as CSV"))
    rows = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))
    assert {row["word"] for row in rows[:2]} == {word, "'=cmd()"}
    assert [float(row["q"]) for row in rows] == pytest.approx([w.q for w in found.words], rel=1e-5)
