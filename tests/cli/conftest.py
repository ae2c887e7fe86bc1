import os

import kit
import pytest


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    """Every test starts in a folder of its own, and uses relative paths as a user would."""
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def shared():
    """The folder beside the checkout that has real packs in data/ and the independent checker in tools/."""
    if not (kit.SHARED / "data").is_dir():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("there is no shared folder beside the checkout")
    return kit.SHARED
