import pytest
from minimizing import ADDER


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The working folder, with a full adder's table in it."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "adder.pla").write_text(ADDER)
    return tmp_path
