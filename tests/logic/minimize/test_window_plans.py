"""Drawing a window's plan by what each has yielded."""

import random
from collections import Counter

import numpy as np

from tttchip.logic.minimize.windows.plans import choose_plan


def seconds_spent(yields):
    chance, yields = random.Random(0), np.array(yields, float)
    drawn = Counter(choose_plan(yields, chance) for _ in range(5000))
    return [drawn[plan] * seconds / windows for plan, (_, seconds, windows) in enumerate(yields)]


def test_every_plan_is_tried_once():
    assert choose_plan(np.array([[50.0, 1, 9], [0, 0, 0]]), random.Random(0)) == 1


def test_time_goes_to_the_plan_that_pays_but_no_plan_starves():
    paying, dry = seconds_spent([[100, 1, 100], [0, 1, 100]])
    assert paying > 20 * dry > 0


def test_plans_that_yield_nothing_share_the_time_and_not_the_windows():
    quick, slow = seconds_spent([[0, 1, 100], [0, 1, 10]])
    assert 0.8 < quick / slow < 1.25
