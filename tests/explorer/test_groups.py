"""A word's rate, neighbours and lean in each group."""

import shlex

import pandas
import pytest
from playwright.sync_api import expect

import firth
import samples
from explorer.driving import card, column, rows_of, visit
from firth.settings import Options
from firth.storage.urls import Name
from firth.studies.concordance import Concordancer

GROUPING = {"by": "year", "breaks": ["2000"]}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder, lines = tmp_path_factory.mktemp("groups"), samples.zipfian(40_000, 300)
    years = [1990 + at % 20 for at in range(len(lines))]
    pandas.DataFrame({"text": lines, "year": years}).to_csv(folder / "text.csv", index=False)
    firth.train(folder / "text.csv", column="text", dim=20).save(folder / "model")
    return folder


@pytest.fixture(scope="module")
def grouped(serve, folder):
    model = firth.load(folder / "model")
    text = Concordancer.read([Name(str(folder / "text.csv"))], Options(model.settings))
    return serve(model, str(folder / "model"), text, **GROUPING)


def test_the_page_has_the_study_s_figures(page, grouped, folder, accessible, save):
    study = firth.Study(folder / "text.csv", column="text", using=folder / "model", **GROUPING)
    visit(page, grouped, "word", word="w9")
    expect(page.locator("#leans")).to_contain_text("give words for both ends")
    rates = rows_of(save(page.locator("#groups .card").first, "CSV"))[1:]
    assert [list(map(float, row[1:4])) for row in rates] == [
        list(each[2:5]) for each in study.rates("w9").rates
    ]
    near = study.measure("w9", neighbours=6).neighbours
    expect(column(page, "Neighbours in")).to_have_text([each.other for each in near])
    page.fill("[name=low]", "w1")
    page.fill("[name=high]", "w2")
    page.keyboard.press("Enter")
    leans = study.measure("w9", low="w1", high="w2").scores
    expect(page.locator("#leans table").first.locator("td:nth-child(3)")).to_have_text(
        [f"{each.low:.3f} to {each.high:.3f}" for each in leans]
    )
    assert card(page, "Lean in each").locator(".interval").count() == 2
    accessible(page)
    page.set_viewport_size({"width": 360, "height": 640})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_the_commands_shown_give_its_figures(page, grouped, cli):
    visit(page, grouped, "word", word="w9", low="w1", high="w2")
    commands = [each for each in page.locator("pre").inner_text().splitlines() if "--by" in each]
    printed = "".join(cli.ok(*shlex.split(each)[1:]).stdout for each in commands)
    figures = page.locator("#groups td:nth-child(2):not(.text)").all_inner_texts()
    assert len(figures) == 2 + 12 + 2
    assert all(each in printed for each in figures)


def test_a_misspelt_column_is_refused_before_the_page_opens(cli, folder):
    asked = "explore", folder / "model", "--port", 0, "--corpus", folder / "text.csv"
    assert "yaer" in cli.error(*asked, "--by", "yaer")
