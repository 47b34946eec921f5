import re


def test_page_is_one_small_file_and_the_same_each_time(tttchip, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert tttchip("page").exit_code == 0
    assert tttchip("page", "--out", "my site/index.html").exit_code == 0
    page = (tmp_path / "build/page.html").read_bytes()
    assert page == (tmp_path / "my site/index.html").read_bytes()
    assert len(page) < 1 << 20
    assert re.findall(rb'(?:src|href)="(?!data:)', page) == []


def test_an_unwritable_place_gets_one_line(tttchip, tmp_path):
    (tmp_path / "file").touch()
    result = tttchip("page", "--out", tmp_path / "file/page.html")
    assert (result.exit_code, result.stderr.count("\n")) == (2, 1)
