"""Encounter files as people really write them."""

import re

import pytest

from tacship.files.encounters import encounter_file
from tacship.files.text import FileProblem

EXAMPLE = encounter_file.find("cinder-rock").read_text(encoding="utf-8")


@pytest.fixture
def begin(tmp_path):
    def read(text, **others):
        for name, other in others.items():
            (tmp_path / f"{name}.toml").write_text(other)
        path = tmp_path / "fight.toml"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return encounter_file.EncounterFile(path).begin(seed=1)

    return read


@pytest.fixture
def problems(begin):
    def read(text, **others):
        with pytest.raises(FileProblem) as caught:
            begin(text, **others)
        return [re.sub(r"^.*?(\w+\.toml)", r"\1", line) for line in caught.value.problems]

    return read


@pytest.mark.parametrize(
    "retype",
    [
        lambda text: "\N{BYTE ORDER MARK}" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "  \n"),
        lambda text: text.replace("\n", "\n    "),
        lambda text: text.replace("'''\n#", "'''\n\n#").replace("#\n'''", "#\n\n'''"),
        lambda text: re.sub(r"(?m)^(\w+) =", lambda key: key[0].upper(), text),
        lambda text: text.replace('"gunnery"', '" Gunnery "').replace("fly the", "Fly  The"),
        lambda text: text.replace("hp = 54", 'hp = "54"').replace("2d8+8 elec", "2D8+8  Elec"),
    ],
    ids=["bom", "crlf", "trailing", "indented", "blank", "keys", "words", "numbers"],
)
def test_an_untidy_file_gives_the_same_fight(begin, retype):
    assert begin(retype(EXAMPLE)) == begin(EXAMPLE)


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("sensor_range = 8", "sensor_rang = 8", "did you mean 'sensor_range'"),
        ('weapon = "farseeker missiles"', 'weapon = "farseeker"', "'farseeker-missiles'"),
        ("increment = 2", "incremnt = 2", "did you mean 'increment'"),
        ("failure = { condition", "failure = { conditoin", "did you mean 'condition'"),
        ("hp = 36", 'hp = "lots"', "should be a whole number"),
        ("hp = 50", "hp = 50000000", "1000000"),
        ("hp = 50", "hp = 0x" + "f" * 5000, "1,000,000"),
        ("hp = 50", "hp = " + "9" * 5000, "1,000,000"),
        ("dc = 23\nfailure", 'dc = "+-5"\nfailure', "should be a whole number"),
        ("zone = 6", "zone = 6\tx", "not valid TOML"),
        ('at = "conduit"', 'at = "A1"', "A1 is a wall"),
        ('rules = "tactical"', 'rules = "tacticle"', "did you mean 'tactical'"),
        ("1d8+6 piercing", "1d8+6 peircing", "did you mean 'piercing'"),
        ('name = "Tikk"', 'name = "Ti\\u001b[2Jkk"', "control characters"),
        ('name = "Tikk"', f'name = "{"x" * 81}"', "80 characters"),
        ('places = { hold = "C5" }', 'places = { hold = "Z9" }', "not a floor square"),
    ],
    ids=lambda text: text[:20],
)
def test_a_mistake_is_given_with_its_line_and_likely_fix(problems, right, wrong, message):
    line = EXAMPLE[: EXAMPLE.index(right)].count("\n") + 1
    (problem,) = problems(EXAMPLE.replace(right, wrong, 1))
    assert problem.startswith(f"fight.toml:{line}: ") and message in problem


def test_mistakes_of_every_stage_are_listed_together(problems):
    text = "[ship]\nname = 'A'\nframe = 'explorrer'\nhull = 5\n"
    text += "[[crew]]\nname = 'B'\nat = 'helm'\n[[enemies]]\nfrom = 'scrap mit'\n"
    hints = [(line.split(":")[1], line.split("'")[-2]) for line in problems(text)]
    assert hints == [("3", "explorer"), ("4", "hp"), ("7", "pilot"), ("9", "scrap-mite")]


def test_every_problem_is_listed_even_when_tables_are_interleaved(problems):
    text = "[[enemies]]\nname = 'A'\n[[hazards]]\nname = 'B'\nlvl = 1\n[[enemies]]\nhp = 3\n"
    assert problems(text) == [
        "fight.toml:5: unknown key 'lvl'; did you mean 'level'?",
        "fight.toml:6: 'name' is missing",
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (EXAMPLE.encode("utf-16"), "save it as UTF-8"),
        ("# nothing yet\n", "is empty"),
        ("title =\N{NO-BREAK SPACE}'A'", "no-break space"),
        ("a = " + "[" * 5000, "nests too deeply"),
        ("[[enemies]]\nname = 'A'\nHP = 1\nhp = 2\n", "given twice"),
        ("[a" + ".a" * 40 + "]", "nests too deeply"),
        ("party = '" + "a" * 3000 + "'", "a file's name"),
        ("```toml\ntitle = 'A'\n```", "backticks"),
        ("party = '.'", "no such file"),
    ],
    ids=range(9),
)
def test_an_unreadable_file_is_refused(problems, text, message):
    assert message in problems(text)[0]


def test_a_library_file_with_misspelt_rules_is_reported(problems, home):
    (home / "library").mkdir(parents=True)
    (home / "library" / "mine.toml").write_text("rules = 'tacticle'\n[[enemies]]\nname = 'Hulk'")
    assert "did you mean 'tactical'" in problems("[[enemies]]\nfrom = 'hulk'")[0]


PARTY = "[ship]\nname = 'Kite'\nhp = 40\nzone = 1\n[[crew]]\nname = 'Ash'\n"


def test_a_party_file_supplies_the_ship_and_crew(begin):
    fight = begin("party = 'crew.toml'\n[ship]\nzone = 9\n[[crew]]\nname = 'Guest'\n", crew=PARTY)
    assert list(fight.combatants) == ["kite", "ash", "guest"]
    assert (fight["kite"].hp, fight["kite"].zone) == (40, 9)


def test_a_mistake_is_reported_in_the_file_that_holds_it(problems):
    found = problems("party = 'crew.toml'\n[[crew]]\nname = 'B'\nhq = 1\n", crew=PARTY + "acc = 1")
    assert [line.partition(" ")[0] for line in found] == ["fight.toml:4:", "crew.toml:7:"]
    assert problems("party = 'gone.toml'")[0].startswith("fight.toml:1: party:")


def test_a_party_file_that_links_to_itself_is_reported(problems, tmp_path):
    (tmp_path / "loop.toml").symlink_to("loop.toml")
    assert "no such file" in problems("party = 'loop.toml'")[0]


def test_an_empty_party_file_is_not_taken_for_a_party_of_no_one(problems):
    assert "crew.toml:1: the file is empty" in problems("party = 'crew.toml'", crew="")[0]
