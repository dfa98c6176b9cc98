import hashlib
from pathlib import Path

import pytest

from riddlewalk import RiddlewalkError
from riddlewalk.config.in_force import settings_in_force
from riddlewalk.config.scenarios import Config
from riddlewalk.config.sources import decoded, read_arguments, read_source
from riddlewalk.config.yaml_text import read_yaml


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("text", ["", "BM,AK", "MZ,AK\nZoë,Œuf", '<?xml encoding="koi8-r"?>é'])
def test_text_is_the_same_however_it_was_saved(text, encoding):
    if text or encoding != "utf-16":  # the mark alone is too short for the library to see
        assert decoded(text.encode(encoding), Path("plan.csv")) == text


@pytest.mark.parametrize(("text", "encoding"), [("こんにちは、", "shift_jis"), ("Ѓорѓи", "cp1251")])
def test_an_encoding_that_could_only_be_guessed_is_refused(text, encoding):
    with pytest.raises(RiddlewalkError, match=r"plan\.csv.*UTF-8"):
        decoded(text.encode(encoding), Path("plan.csv"))


def test_each_file_has_the_checksum_of_what_was_read_and_not_of_a_later_edit(here):
    texts = {"mine.yaml": b"games: hot_potato\nnames: names.txt", "names.txt": b"Ash\nElm\nFir\n"}
    for name, text in texts.items():
        (here / name).write_bytes(text)
    source = read_source(Path("mine.yaml"))
    found = Config([source]).drafts[0].points[0].origins.found
    for name in texts:
        (here / name).write_text("edited")
    assert {source.file: source.sha256, **found} == {
        Path(name): hashlib.sha256(text).hexdigest() for name, text in texts.items()
    }


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ([], {"students": 30, "heads": 0.5, "die": "d6", "min_gaps": [1, 2], "title": None}),
        (["trials=1e7", "title=12", "need=all"], {"trials": 10**7, "title": "12", "need": "all"}),
        (["die={1: 3, 6: 1}", "animate=yes"], {"die": {1: 3, 6: 1}, "animate": True}),
        (["precision=10%", "seating=grid 3x3"], {"trials": 110, "students": 8}),
    ],
)
def test_the_settings_in_force_are_plain_values(arguments, expected):
    settings = settings_in_force(Config([read_arguments(arguments)]))
    assert repr({key: settings[key] for key in expected}) == repr(expected)


def test_a_value_on_the_command_line_that_is_not_yaml_is_refused():
    with pytest.raises(RiddlewalkError, match="--config die"):
        Config([read_arguments(["die=[1, 2"])])


@pytest.mark.parametrize(
    ("title", "encoding"),
    [("Горячая картошка", "cp1251"), ("热土豆", "gbk"), ("Łukasz", "cp1250"), ("gorący", "cp1250")],
)
def test_garbled_text_stops_a_config_unless_it_is_in_a_comment(here, title, encoding):
    (path := here / "mine.yaml").write_text(f"title: {title}", encoding)
    with pytest.raises(RiddlewalkError, match=r"mine\.yaml.*UTF-8"):
        read_source(path)
    path.write_text(f"seed: 1  # {title}", encoding)
    assert read_source(path).values == {"seed": "1"}


@pytest.mark.parametrize(
    ("title", "encoding"),
    [("“Été” – 5 × 6 m², £3, ¿Qué? Größe, ação", "cp1252"), ("ÀÉÎÕ", "utf-8")],
)
def test_western_text_is_not_taken_for_garbled(here, title, encoding):
    (path := here / "mine.yaml").write_text(f"title: {title}", encoding)
    assert read_source(path).values == {"title": title}


def test_utf_16_without_its_mark_is_refused_with_the_fix(here):
    (path := here / "mine.yaml").write_text("seed: 1", "utf-16-le")
    with pytest.raises(RiddlewalkError, match=r"mine\.yaml.*UTF-8"):
        read_source(path)


def test_aliases_cannot_nest_deeper_than_brackets_can():
    lines = [f"a{n}: &a{n} [[[*a{n - 1}]]]" for n in range(1, 30)]
    with pytest.raises(RiddlewalkError, match="aliases"):
        read_yaml("\n".join(["a0: &a0 1", *lines]), "mine.yaml")
