"""Every view, driven in Chromium."""

import pytest
from playwright.sync_api import expect

import firth
import samples
from explorer.driving import card, column, visit, words
from firth.models.base import imported
from firth.settings import Options
from firth.studies.concordance import Concordancer

HOSTILE = "<script>alert(1)</script>", "<img/src=x/onerror=alert(1)>"


def test_a_word_and_its_explanation_by_keyboard(page, site, model):
    visit(page, site, "")
    page.get_by_label("Word", exact=True).press_sequentially("ca")
    expect(page.locator("datalist option")).to_have_count(2)
    assert {o.get_attribute("value") for o in page.locator("datalist option").all()} == {
        "cat",
        "car",
    }
    page.keyboard.type("t\n")
    near = words(model.similar("cat", 12))
    expect(column(page, "Similar")).to_have_text(near)
    expect(card(page, "Neighbourhood").locator("text")).to_have_count(21)
    page.get_by_label("Association").select_option("count")
    commonest = words(model.associated("cat", 12, measure="count"))
    expect(column(page, "Associated")).to_have_text(commonest)

    card(page, "Similar").get_by_role("group").focus()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    parts = [f"{each.contribution:.4f}" for each in model.explain("cat", near[0], 12).contexts]
    expect(column(page, "Shared contexts", 2)).to_have_text(parts)
    traced = firth.trace(model, "cat", near[0], 12).contexts
    expect(column(page, "Contexts that add", 2)).to_have_text(
        [f"{each.part:.4f}" for each in traced]
    )
    expect(page.locator("#why")).to_be_focused()
    page.reload()
    expect(column(page, "Shared contexts", 2)).to_have_text(parts)
    page.go_back()
    expect(page.locator("#why")).to_have_count(0)
    card(page, "Neighbourhood").get_by_text(near[1], exact=True).click()
    expect(page.locator("#why h1")).to_contain_text(f"Why cat is like {near[1]}")


def test_analogies_and_axes(page, site, model):
    visit(page, site, "analogy", a="cat", b="furry", c="car", method="mul")
    found = model.analogy("cat", "furry", "car", 12, method="mul")
    expect(column(page, "is to")).to_have_text(words(found))
    page.get_by_role("link", name="Axis").click()
    for name, text in {"low": "cat, dog", "high": "car bus", "words": "tram sheep pear"}.items():
        page.fill(f"[name={name}]", text)
    page.keyboard.press("Enter")
    expect(column(page, "From")).to_have_text(["sheep", "pear", "tram"])


def test_the_sliders_give_the_librarys_neighbours(page, site, model):
    visit(page, site, "dimensions", word="cat")
    for dim, power, size in [(3, 1, len(model)), (5, 0.1, len(model)), (6, 0.5, 20)]:
        for name, value in {"dim": dim, "power": power, "vocabulary": size}.items():
            page.fill(f"[name={name}]", str(value))
        small = model.truncate(dim, power=power)
        found = small.similar("cat", 12, max_words=size)
        expect(column(page, "Similar", 2)).to_have_text([f"{n.cosine:.3f}" for n in found])
        expect(column(page, "Similar")).to_have_text(words(found))
        expect(page.locator("dd").first).to_have_text(f"{small.energy:.1%}")
    expect(page.locator("dd").last).to_have_text("480 bytes")
    page.press("[name=dim]", "ArrowLeft")
    expect(page.get_by_role("img", name="5 are kept")).to_be_visible()
    page.wait_for_url("**dim=5**")


def test_the_heat_map_follows_the_rank(page, site, model):
    visit(page, site, "heat", words="cat car", contexts="furry")
    page.fill("[name=dim]", "2")
    cells = model.truncate(2).reconstruct(["cat", "car"], ["furry"])[:, 0]
    expect(column(page, "Rank-2", 2)).to_have_text([f"{cell:.1f}" for cell in cells])
    shown = column(page, "Counts", 2).all_inner_texts()
    assert list(map(float, shown)) == pytest.approx([model.counts["cat", "furry"], 0], abs=0.5)


def test_the_playground_counts_what_is_typed(page, site):
    visit(page, site, "playground")
    page.fill("textarea", samples.DICKENS)
    for window in (2, 3):
        page.fill("[name=window]", str(window))
        counts = firth.count([samples.DICKENS], window=window, min_count=1).matrix.toarray()
        expect(card(page, "Counts").locator("tbody td")).to_have_text(
            [f"{c:g}" for c in counts.flat]
        )
    page.get_by_label("Weighting").select_option("harmonic")
    expect(card(page, "Counts")).to_contain_text("0.5")
    expect(card(page, "Map").locator("circle:not(.target)")).to_have_count(7)
    page.locator("textarea").evaluate("(box) => (box.value = 'word '.repeat(20000))")
    page.press("textarea", "a")
    expect(page.locator(".message")).to_contain_text("3,000 characters at most")


@pytest.mark.parametrize("dim", [0, 8])
def test_an_index_is_searched(page, serve, corpus, dim):
    index = firth.index(corpus, dim=dim)
    visit(page, serve(index), "", query="furry cat")
    hits = index.search("furry cat", 12)
    expect(column(page, "Documents about", 2)).to_have_text(words(hits))
    page.get_by_role("link", name="similar").first.click()
    expect(column(page, "Documents like", 2)).to_have_text(words(index.like(hits[0].id, 12)))


def test_a_view_says_what_the_model_lacks(page, serve, model):
    bare, glove = (
        serve(imported(model.vocabulary, model.vectors)),
        serve(firth.glove(model.counts, dim=4)),
    )
    for site, view, cause in [
        (bare, "word", "no counts"),
        (bare, "heat", "no counts"),
        (bare, "search", "firth index"),
        (glove, "dimensions", "Only an SVD"),
        (glove, "heat", "made by an SVD"),
    ]:
        visit(page, site, view, word="cat", words="cat")
        expect(page.locator(".message").first).to_contain_text(cause)


def test_words_stay_text_and_fit_a_narrow_screen(page, serve):
    a, b = HOSTILE
    lines = [line.replace("cat", a).replace("dog", b) for line in samples.sentences()]
    model = firth.train(lines, dim=8, split="given")
    site = serve(model, a, Concordancer.read(lines, Options(model.settings)))
    page.set_viewport_size({"width": 360, "height": 640})
    for where, view, fields in [
        (site, "word", {"word": a, "with": b, "senses": 2}),
        (site, "word", {"word": a + a}),
        (site, "analogy", {"a": a, "b": b, "c": "car"}),
        (site, "axis", {"low": a, "high": b}),
        (site, "dimensions", {"word": a}),
        (site, "heat", {"words": f"{a} {b}"}),
        (serve(firth.index(lines, split="given", dim=0)), "search", {"query": a}),
    ]:
        visit(page, where, view, **fields)
        expect(page.locator("#result")).to_contain_text(a)
        assert page.locator("body script, body img").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") <= 360
