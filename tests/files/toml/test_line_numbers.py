import tomllib

import pytest

from tacship.files.toml.line_numbers import Lines

TEXT = '''\
notes = """
[[enemies]] \\""" # it's no heading
hp = 1"""""
when = 1979-05-27 07:32:00  # ] [[enemies]]
[[ enemies ]]
"Sensor Range" = 1.5
stations = [  # ,
  'a]#', { kind = "b,}", upgrades = [
    "c",
  ] },
]
[[hazards]]
[[enemies]]
skills . piloting = 1
[enemies.places]
hold = "C5"
[[enemies.actions]]
[[enemies.actions]]
name = \'\'\'x\'\'\'\'
cost = 1
'''


@pytest.mark.parametrize(
    ("location", "line"),
    [
        (("when",), 4),
        (("enemies", 0, "sensor_range"), 6),
        (("enemies", 0, "stations", 1, "upgrades", 0), 9),
        (("enemies", 0, "absent"), 5),
        (("enemies", 1, "skills", "piloting"), 14),
        (("enemies", 1, "places", 0, "hold"), 16),
        (("enemies", 1, "actions", 1, "cost"), 20),
        (("ship",), 1),
    ],
)
def test_a_key_is_found_whatever_stands_before_it(location, line):
    assert len(tomllib.loads(TEXT)["enemies"]) == 2
    assert Lines(TEXT).of(location) == line
