"""Taking results out of the explorer, and what it says beside them."""

import io
import re
import shlex
from xml.etree import ElementTree

import pandas
import pypdfium2
import pytest
from matplotlib.image import imread
from playwright.sync_api import expect

import firth
import samples
from explorer.driving import card, column, rows_of, settle, visit, words
from firth.settings import Options
from firth.storage.urls import Name
from firth.studies.concordance import Concordancer

VIEWS = [
    ("word", {"word": "cat", "with": "dog", "senses": "2", "measure": "logdice", "sort": "left"}),
    ("analogy", {"a": "cat", "b": "furry", "c": "car"}),
    ("axis", {"low": "cat", "high": "bus", "words": "dog tram", "why": "dog"}),
    ("dimensions", {"word": "cat", "dim": 4}),
    ("heat", {"words": "cat car", "contexts": "furry road", "dim": 2}),
    ("playground", {}),
    ("search", {"query": "furry cat", "where": "year>1"}),
    ("search", {"query": "furry cat", "document": "3"}),
]


@pytest.fixture(scope="module")
def index():
    frame = pandas.DataFrame({"text": samples.sentences(200), "year": [1, 2] * 100})
    return firth.index(frame, column="text", keep_columns="year", dim=8)


@pytest.fixture(scope="module")
def sites(serve, model, saved, corpus, index, tmp_path_factory):
    index.save(path := tmp_path_factory.mktemp("explored") / "an index")
    site = serve(model, str(saved), Concordancer.read([Name(str(corpus))], Options(model.settings)))
    return {view: site for view, _ in VIEWS} | {"search": serve(index, str(path))}


@pytest.mark.parametrize(("view", "fields"), VIEWS)
def test_all_of_a_view_can_be_saved_and_is_accessible(page, sites, accessible, save, view, fields):
    visit(page, sites[view], view, **fields)
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        accessible(page)
    for each in page.locator(".card:has(table)").all():
        assert len(rows_of(save(each, "CSV"))) >= each.locator("tr").count()
    for each in page.locator(".card:has(svg, .heat)").all():
        svg = ElementTree.fromstring(save(each, "SVG"))
        assert svg.find("{*}text[@class='name']").text
        assert svg.find("{*}text[@class='tick']").text
        pixels = imread(io.BytesIO(save(each, "PNG")))
        assert pixels[..., :3].min() < 0.3 < pixels.mean()


@pytest.mark.parametrize(("view", "fields"), VIEWS)
def test_the_commands_shown_give_the_views_answer(
    page, sites, cli, tmp_path, monkeypatch, capsys, view, fields
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "sentences.txt").write_text("\n".join(samples.sentences(9)))
    visit(page, sites[view], view, **fields)
    (tmp_path / "map.png").touch()
    printed = ""
    for program, *arguments in map(shlex.split, page.locator("pre").inner_text().splitlines()):
        if program == "python":
            exec(arguments[1])
        printed += capsys.readouterr().out if program == "python" else cli.ok(*arguments).stdout
    if view == "word":
        for title, number in (("Documents that add", 3), ("Lines", 4)):
            ids = column(page, title, number).all_inner_texts()
            assert re.search(".*".join(rf"\b{each}\b" for each in ids), printed, re.DOTALL)
    if view not in ("heat", "playground"):
        cells = page.locator("table").first.locator("td.text").locator("a").all_inner_texts()
        assert cells
        assert all(cell in printed for cell in cells)


def test_a_download_has_whole_numbers_and_safe_text(page, serve, sites, corpus, save):
    lines = [line.replace("dog", '=dog"') for line in samples.sentences()]
    model = firth.train(lines, dim=8, split="given")
    visit(page, serve(model), "word", word="cat")
    head, *rows = rows_of(save(card(page, "Similar"), "CSV"))
    assert head == ["Word", "Cosine", "Reliability", "Seen"]
    expected = {word.replace("=", "'="): cosine for word, cosine in model.similar("cat", 12)}
    assert {row[0]: float(row[1]) for row in rows} == expected
    visit(page, sites["word"], "word", word="cat", sort="right", page=2)
    every = firth.concordance(corpus, "cat", n=None, sort="right")
    expect(column(page, "Lines", 4)).to_have_text([line.id for line in every[20:40]])
    assert [row[3] for row in rows_of(save(card(page, "Lines"), "CSV"))[1:]] == words(every)


@pytest.mark.chromium
def test_a_table_is_copied(page, site, model):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    visit(page, site, "word", word="cat")
    card(page, "Similar").get_by_role("button", name="Copy").click()
    expect(card(page, "Similar")).to_contain_text("Copied.")
    lines = page.evaluate("navigator.clipboard.readText()").splitlines()
    assert [line.split("\t")[0] for line in lines[1:]] == words(model.similar("cat", 12))


def test_phrases_stay_whole(page, serve):
    lines = [
        line.replace("cat", "big cat").replace("bus", "red bus") for line in samples.sentences()
    ]
    model = firth.train(lines, dim=8, phrase_list=["big cat", "red bus"])
    visit(page, site := serve(model), "axis", low="Big Cat", high="Red Bus", words="dog")
    score = model.axis(("big_cat", "red_bus"), "dog")[0].score
    expect(column(page, "From Big Cat to Red Bus", 2)).to_have_text([f"{score:.3f}"])
    visit(page, site, "heat", words="big cat dog")
    expect(card(page, "Counts").locator("tbody th")).to_have_text(["big cat", "dog"])
    visit(page, site, "axis", low="furry dog", high="fast car")
    expect(page.locator(".warning")).to_contain_text("2 pairs: furry to fast; dog to car")


def test_warnings_show_in_every_view(page, serve, sites, corpus):
    spelled = serve(firth.train(corpus, dim=8, subwords=True, min_n=2))
    for site, view, fields, said in [
        (
            sites["axis"],
            "axis",
            {"low": "cat", "high": "bus", "words": "dog, youtuber"},
            "youtuber",
        ),
        (sites["heat"], "heat", {"words": "dog, youtuber"}, "youtuber"),
        (sites["search"], "search", {"query": "bitcoin cat"}, "bitcoin"),
        (spelled, "analogy", {"a": "cat", "b": "dog", "c": "carr"}, "inferred"),
        (spelled, "axis", {"low": "cat", "high": "bus", "words": "carr"}, "inferred"),
        (
            spelled,
            "playground",
            {"text": "\n".join(f"a {w}" for w in "bcdefg") + "\nh"},
            "leaves out",
        ),
        (
            spelled,
            "playground",
            {"text": "我们喜欢喝咖啡和茶但是他们不喜欢喝牛奶 他们喜欢\n" * 30},
            "--segment",
        ),
    ]:
        visit(page, site, view, **fields)
        expect(page.locator(".warning", has_text=said)).to_be_visible()
        expect(page.locator("#result table").first).to_be_visible()
    visit(page, spelled, "playground", text="hello hello")
    expect(card(page, "Counts").locator("tbody td")).to_have_text(["2"])
    visit(page, spelled, "word", word="carr")
    near = column(page, "Similar").first.inner_text()
    column(page, "Similar").first.get_by_role("link").click()
    expect(page.locator("h1").first).to_contain_text(f"{near} seen")


def test_history_titles_tabs_and_suggestions(page, site):
    visit(page, site, "word", **{"word": "cat", "with": "dog"})
    page.fill("[name=word]", "bus")
    page.get_by_label("Association").select_option("count")
    expect(page.locator("h1").first).to_contain_text("bus")
    expect(page.locator("#why h1")).to_contain_text("Why bus is like dog")
    assert page.title().startswith("bus, dog")
    page.go_back()
    expect(page.locator("#why h1")).to_contain_text("Why cat is like dog")
    page.fill("[name=with]", "dogg")
    page.keyboard.press("Enter")
    page.locator(".suggestions").get_by_role("link", name="dog").click()
    expect(page.locator("#why h1")).to_contain_text("cosine")
    page.get_by_role("link", name="Axis").click()
    page.fill("[name=low]", "cat")
    for tab in ("Heat map", "Axis"):
        page.get_by_role("link", name=tab).click()
    expect(page.locator("[name=low]")).to_have_value("cat")


def test_an_empty_word_gets_a_prompt(page, site):
    visit(page, site, "word", word="   ")
    expect(page.locator(".message")).to_contain_text("Type a word")
    visit(page, site, "dimensions", word="cat")
    page.fill("[name=word]", "")
    page.get_by_role("slider", name="Dimensions").fill("3")
    expect(card(page, "Similar words")).to_contain_text("Type a word")


def test_a_slow_answer_shows_that_it_is_coming(page, site):
    visit(page, site, "word", word="cat")
    held = "(url) => new Promise((go) => (window.go = go)).then(() => real(url))"
    page.evaluate(f"() => {{ const real = fetch; window.fetch = {held}; }}")
    page.get_by_label("Association").select_option("count")
    expect(page.locator("#loading")).to_be_visible()
    page.evaluate("go()")
    expect(page.locator("#loading")).to_be_hidden()


def test_an_axis_has_its_ends_a_zero_line_and_a_scale(page, site):
    visit(page, site, "axis", low="cat", high="bus", words="tram truck")
    expect(card(page, "The axis").locator("svg")).to_contain_text("← catbus →")
    ticks = [float(each) for each in card(page, "The axis").locator(".tick").all_text_contents()]
    assert -ticks[0] == ticks[-1] > 0
    assert card(page, "The axis").locator(".zero-line").count() == 1


def test_a_search_has_pages_filters_and_whole_documents(page, sites, index):
    visit(page, sites["search"], "search", query="furry cat", where="year=2")
    hits = index.search("furry cat", 24, where="year=2")
    page.get_by_role("link", name="Next").click()
    expect(column(page, "Documents about", 2)).to_have_text(words(hits[12:]))
    expect(column(page, "Documents about", 4)).to_have_text(["2"] * 12)
    column(page, "Documents about", 2).first.get_by_role("link").click()
    expect(page.locator(".document")).to_have_text(index.text(hits[12].id))
    page.get_by_role("link", name="Back to the hits").click()
    settle(page)
    expect(column(page, "Documents about", 2)).to_have_text(words(hits[12:]))


def test_a_wide_heat_map_fits_the_screen_and_the_printed_page(page, site, model):
    page.set_viewport_size({"width": 1280, "height": 800})
    visit(page, site, "heat", words=" ".join(model.words[:30]))
    assert page.evaluate(
        "[...document.querySelectorAll('.scroll')].every((e) => e.scrollWidth <= e.clientWidth)"
    )
    assert "-0.0" not in page.locator("#result").inner_text()


@pytest.mark.chromium
def test_colours_and_every_column_are_printed(page, site, model):
    visit(page, site, "heat", words=" ".join(model.words[:30]))
    with pypdfium2.PdfDocument(page.pdf(format="A4")) as pages:
        pixels = pages[0].render(rev_byteorder=True).to_numpy().astype(int)
    assert (pixels[..., 2] - pixels[..., 0] > 15).mean() > 0.03
    assert (pixels[:, -2:, :3] > 240).mean() > 0.9


def test_similar_documents_can_be_filtered(page, sites, index):
    visit(page, sites["search"], "search", like="3")
    page.fill("[name=where]", "year=1")
    page.keyboard.press("Enter")
    expect(column(page, "Documents like", 2)).to_have_text(
        words(index.like("3", 12, where="year=1"))
    )
