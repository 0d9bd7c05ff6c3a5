"""Reading hits, documents and lines in the explorer, and finding one's place again."""

import pandas
import pytest
from playwright.sync_api import expect

import firth
import samples
from explorer.driving import card, column, rows_of, settle, visit, words
from firth.settings import Options
from firth.studies.concordance import Concordancer

LETTER = "Dear Sir,\n\n  the furry Cat sleeps.\nYours"


@pytest.fixture(scope="module")
def index():
    texts = [LETTER, *samples.sentences(299)]
    frame = pandas.DataFrame({"text": texts, "town": ["Ely", "Rye"] * 150})
    return firth.index(frame, column="text", keep_columns="town", dim=8)


def test_a_search_has_a_total_and_marks_and_downloads_every_hit(page, serve, index, save):
    visit(page, serve(index), "search", query="furry CAT", ranking="bm25")
    hits, shown = index.search("furry cat", 300, ranking="bm25"), card(page, "Documents about")
    assert 12 < len(hits) < 300
    expect(shown).to_contain_text(f"1 to 12 of {len(hits)}")
    assert {each.lower() for each in shown.locator("mark").all_inner_texts()} == {"furry", "cat"}
    head, *rows = rows_of(save(shown, "CSV"))
    assert head == ["Rank", "Document", "Passage", "town", "Score"]
    assert [row[:2] for row in rows] == [[str(at), hit.id] for at, hit in enumerate(hits, 1)]


def test_the_filter_suggests_the_index_s_own_fields(page, serve, index, corpus):
    visit(page, serve(index), "search")
    assert page.get_attribute("[name=where]", "placeholder") == "town=Ely"
    options = page.locator("#conditions option").all()
    assert [each.get_attribute("value") for each in options] == ["town=Ely", "town=Rye"]
    visit(page, serve(firth.index(corpus, dim=0)), "search")
    assert page.locator("[name=where]").count() == 0


@pytest.mark.parametrize("documents", ["file", "paragraph", "row"])
def test_a_document_keeps_its_line_breaks(page, serve, index, tmp_path, documents):
    (tmp_path / "a.txt").write_bytes(LETTER.replace("\n", "\r\n").encode())
    (tmp_path / "b.txt").write_text("a dog")
    if documents != "row":
        index = firth.index(tmp_path, documents=documents, dim=0, min_df=1)
    name = {"file": "a.txt", "paragraph": "a.txt:2", "row": "0"}[documents]
    visit(page, serve(index), "search", document=name)
    text = page.locator(".document").inner_text()
    assert text == index.text(name)
    assert text.strip() == (LETTER.partition("\n\n  ")[2] if documents == "paragraph" else LETTER)


def test_lines_are_as_written_and_take_one_row_each(page, serve, cli, tmp_path):
    long = "Extraordinarily long-winded preliminary observations notwithstanding,"
    said = [
        f"{long} I can't take a job, she said of the {each} {long}" for each in samples.sentences()
    ]
    (text := tmp_path / "text.txt").write_text("\n".join(said))
    model = firth.train(text, dim=4, stem="english", phrase_list=["she said", "take a"])
    page.set_viewport_size({"width": 1280, "height": 800})
    site = serve(model, text=Concordancer.read([text], Options(model.settings)))
    visit(page, site, "word", word="jobs")
    row = card(page, "Lines").locator("tbody tr").first
    expect(row).to_contain_text("I can't take ajob,she said of")
    assert row.bounding_box()["height"] < 32
    left, cell = (row.locator(each).bounding_box() for each in (".left bdi", "td.left"))
    assert 0 <= cell["x"] + cell["width"] - left["x"] - left["width"] < 10
    model.save(tmp_path / "model")
    printed = cli.ok("concordance", text, "jobs", "--like", tmp_path / "model").stdout
    assert "can't take a job, she said of" in " ".join(printed.split())


def test_back_and_reload_return_to_the_same_place(page, serve, model, corpus):
    site = serve(model, text=Concordancer.read([corpus], Options(model.settings)))
    visit(page, site, "word", word="cat")
    (link := column(page, "Collocates").get_by_role("link").first).scroll_into_view_if_needed()
    place = page.evaluate("scrollY")
    assert place > 100
    link.click()
    page.wait_for_function("() => scrollY === 0")
    for step in (page.go_back, page.reload):
        step()
        settle(page)
        page.wait_for_function("(place) => scrollY === place", arg=place)


def test_a_power_of_zero_weighs_dimensions_alike(page, site, model):
    visit(page, site, "dimensions", word="cat")
    assert (model.settings["power"], model.settings["denoise"]) == (0, 1)
    for expected, label in ((model, "Power not set"), (model.truncate(power=0), "Power 0.00")):
        cosines = [f"{each.cosine:.3f}" for each in expected.similar("cat", 12)]
        expect(column(page, "Similar", 2)).to_have_text(cosines)
        expect(page.locator("form")).to_contain_text(label)
        page.fill("[name=power]", "1")
        page.fill("[name=power]", "0")


def test_odd_input_gets_a_plain_message(page, site, model):
    ends = {"low": "cat", "high": "bus"}
    visit(page, site, "axis", **ends, words="furry dog")
    expect(page.locator(".warning")).to_contain_text("read as 2 words: furry, dog")
    visit(page, site, "axis", **ends, words="dog; tram")
    expect(column(page, "From")).to_have_text(words(model.axis(("cat", "bus"), ["dog", "tram"])))
    visit(page, site, "word", word="cat", min_pair=-1)
    expect(page.locator(".message")).to_contain_text("least count must be a number, at least 0;")


def test_the_playground_finds_the_words_of_chinese(page, site):
    pytest.importorskip("icu4py")
    visit(page, site, "playground", text="今天天气很好，我们去公园。")
    assert {"今天", "我们", "公园"} < set(
        card(page, "Counts").locator("tbody th").all_inner_texts()
    )


def test_a_saved_axis_has_its_whole_ends(page, site, save):
    visit(
        page, site, "axis", low="cat, dog, sheep, furry, pear", high="bus, car, tram, truck, road"
    )
    svg = save(card(page, "The axis"), "SVG").decode()
    assert "pear<" in svg
    assert "road" in svg
    assert "\u2026" not in svg
