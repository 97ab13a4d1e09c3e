"""Solves traveller with the Storm model checker (pip install stormpy==2.0.0).

Usage: storm.py ROAD HEALTH POTIONS PRAYER_DIE
"""

import sys
from pathlib import Path

import stormpy  # type: ignore[import-not-found]


def solve(road: int, health: int, potions: int, prayer_die: int) -> float:
    constants = {
        "ROAD": road,
        "HEALTH": health,
        "POTIONS": potions,
        "PRAYER": prayer_die,
        "CAP": 1 << (road - 2).bit_length(),
    }
    model_file = Path(__file__).with_name("traveller.prism")
    program = stormpy.parse_prism_program(str(model_file))
    program, _ = stormpy.instantiate_constants(program, constants)
    goal = stormpy.parse_property('Pmax=? [F "win"]', program)
    model = stormpy.build_model[float](program, [goal])
    environment = stormpy.environments.default(model)
    result = stormpy.model_checking(model, goal, environment=environment)
    return float(result.get_value(model.initial_states[0]))


if __name__ == "__main__":
    print(f'{{"win": {solve(*map(int, sys.argv[1:5])):.12f}}}')
