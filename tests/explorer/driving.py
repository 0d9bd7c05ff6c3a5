"""Ways to find things on the explorer's page."""

import csv
import io
from urllib.parse import urlencode


def card(page, title):
    return page.locator(".card").filter(has=page.get_by_role("heading", name=title))


def column(page, title, number=1):
    return card(page, title).locator(f"tbody td:nth-child({number})")


def words(answers):
    return [answer[0] for answer in answers]


def rows_of(data):
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))


def settle(page):
    page.wait_for_selector("#result[aria-busy=false]", state="attached")


def visit(page, site, view, /, **fields):
    page.goto(f"{site}/{view}?{urlencode(fields)}")
    settle(page)
