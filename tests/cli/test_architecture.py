"""The source tree keeps to the table in docs/reference/development.md."""

import re

from kit import ROOT

SOURCES = [path for top in ("src", "cmd") for path in (ROOT / top).rglob("*") if path.suffix in (".cpp", ".hpp", ".h")]
PUBLIC = {
    header.name: header.parents[2].name for header in ROOT.glob("src/runtime*/include/atlasbake/*") if header.is_file()
}


def may_use():
    """Returns what each folder may include, directly or through what it may use."""
    rows = re.findall(
        r"^\| `(?:src/)?([\w/]+)` \|[^|]+\|(.*)\|$", (ROOT / "docs/reference/development.md").read_text(), re.M
    )
    table = {folder: set(re.findall(r"`([\w/]+)`", uses)) for folder, uses in rows}
    for _ in table:
        table = {folder: uses.union(*(table.get(used, ()) for used in uses)) for folder, uses in table.items()}
    return table


def folder_of(parts):
    return "/".join(parts[:2]) if parts[0] in ("games", "cmd") else parts[0]


def row_of(folder):
    return "games/NAME" if folder.startswith("games/") else folder


def test_includes_point_the_way_the_table_says():
    table, wrong = may_use(), []
    for path in SOURCES:
        parts = path.relative_to(ROOT).parts
        own = folder_of(parts[1:] if parts[0] == "src" else parts)
        for quoted, public in re.findall(r'#include (?:"(\w+/[^"]+)"|<atlasbake/(.+)>)', path.read_text()):
            is_public = public or quoted.startswith("atlasbake/")
            used = PUBLIC[public or quoted.split("/")[1]] if is_public else folder_of(quoted.split("/"))
            if used != own and used != "hwy" and row_of(used) not in table[row_of(own)]:
                wrong.append(f"{path.relative_to(ROOT)} uses {used}")
    assert len(SOURCES) > 100 and wrong == []


def test_only_a_games_own_folder_asks_which_game_a_pack_is_for():
    asks = re.compile(r"[.>]game(->name)? *[!=]=|games::(java|bedrock|luanti)|Pack::game\b")
    assert asks.search((ROOT / "src/games/java/java.cpp").read_text())
    assert [path for path in SOURCES if "games" not in path.parent.parts and asks.search(path.read_text())] == []
