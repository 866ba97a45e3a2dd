from docs.scripts.write_rulings import PAGE, page_text


def test_the_rulings_page_is_current():
    assert PAGE.read_text(encoding="utf-8") == page_text(), (
        "run: python -m docs.scripts.write_rulings"
    )
