"""What counts as steady growth, in series sampled as the checkup asks for them. The limit is 100."""

import random

import pytest

from tests.tools.diagnosis.checkup.shapes import DAY, HOUR, MINUTE, both, line, saw, step, warm_up, wave
from tools.diagnosis.checkup.gather import TIERS
from tools.diagnosis.checkup.growth import growth

PHASES = [0.05, 0.3, 0.55, 0.8, 0.99]


def sampled(shape, history, noise=0.0, seed=0):
    dice, times = random.Random(seed), []
    ends = [*(reach.total_seconds() for reach, _ in TIERS[1:]), 0]
    for (reach, every), end in zip(TIERS, ends, strict=True):
        times += range(-int(reach.total_seconds()), -int(end), every)
    return [(t, shape(t) + dice.uniform(-noise, noise)) for t in [*times, 0] if t >= -history]


def time_left(points, **options):
    found = growth(points, 1, 100, **options)
    return found and (100 - (found.floor if options else found.peak)) / found.pace


GROWING = {
    "for two weeks": (line(70, 2 / DAY), 15 * DAY, 15 * DAY),
    "on a server that is two minutes old": (line(40, 0.2), 2 * MINUTE, 300),
    "for three minutes, after quiet days": (line(60, 0.1, since=-3 * MINUTE), 15 * DAY, 400),
    "for six hours, after quiet days": (line(60, 4 / HOUR, since=-6 * HOUR), 15 * DAY, 10 * HOUR),
    "slowly, and of late fast": (both(line(50, 1 / DAY), line(20, 1 / MINUTE, since=-20 * MINUTE)), 15 * DAY, 1800),
    "since a clean-up": (both(line(70, 10 / DAY), step(45, 0, -4 * DAY)), 8 * DAY, 3 * DAY),
    "after a step": (both(line(40, 3 / DAY), step(0, 30, -5 * DAY)), 12 * DAY, 10 * DAY),
    "after warming up": (both(warm_up(0, 30, 10 * HOUR, 600), line(30, 2 / HOUR)), 10 * HOUR, 20 * HOUR),
    "far faster than its daily tooth": (both(saw(40, 70, DAY, 0.1), line(10, 1 / 60, since=-600)), 9 * DAY, 47 * 60),
    "in nightly steps": (lambda t: 70 + 3 * ((t + HOUR) // DAY), 12 * DAY, 10 * DAY),
}


@pytest.mark.parametrize("noise", [0, 0.3])
@pytest.mark.parametrize("name", GROWING)
def test_the_time_left_is_within_a_quarter(name, noise):
    shape, history, left = GROWING[name]
    for seed in range(5):
        assert time_left(sampled(shape, history, noise, seed)) == pytest.approx(left, rel=0.25)


@pytest.mark.parametrize("days", [3, 5, 14])
@pytest.mark.parametrize("phase", PHASES)
def test_a_sawtooth_that_creeps_up_runs_out_when_its_peaks_do(phase, days):
    points = sampled(both(saw(0, 20, DAY, phase), line(50, 3 / DAY)), days * DAY, 0.1)
    assert time_left(points) == pytest.approx(10 * DAY, rel=0.25)


@pytest.mark.parametrize("phase", PHASES)
def test_a_heap_runs_out_when_what_collections_leave_does(phase):
    points = sampled(both(saw(0, 30, 47, phase), line(60, 10 / HOUR)), 4 * HOUR)
    assert time_left(points, is_collected=True) == pytest.approx(4 * HOUR, rel=0.25)


@pytest.mark.parametrize("noise", [0, 0.3])
@pytest.mark.parametrize("days", [1.1, 1.5, 3, 15])
@pytest.mark.parametrize("phase", PHASES)
def test_what_comes_and_goes_each_day_is_not_growth(phase, days, noise):
    assert time_left(sampled(saw(40, 85, DAY, phase), days * DAY, noise)) is None
    assert time_left(sampled(wave(50, 30, phase), days * DAY, noise)) is None


@pytest.mark.parametrize("period", [47, 90, 600, 900, HOUR])
@pytest.mark.parametrize("phase", PHASES)
def test_a_heap_that_is_collected_is_not_growth_even_if_it_keeps_time_with_the_samples(phase, period):
    assert time_left(sampled(saw(20, 99, period, phase), 15 * DAY), is_collected=True) is None


@pytest.mark.parametrize("constant", [MINUTE, HOUR, DAY])
@pytest.mark.parametrize("age", [1, 2, 4, 10])
def test_a_warm_up_is_not_growth(constant, age):
    assert time_left(sampled(warm_up(10, 80, age * constant, constant), age * constant, 0.05)) is None


@pytest.mark.parametrize("ago", [20, 5 * MINUTE, HOUR, 2 * DAY])
def test_neither_is_a_step_nor_a_rise_that_has_ended(ago):
    assert time_left(sampled(step(30, 80, -ago), 15 * DAY, 0.3)) is None
    assert time_left(sampled(line(80, 10 / ago, since=-5 * ago, until=-ago), 15 * DAY, 0.3)) is None


def test_nor_is_noise():
    assert [seed for seed in range(200) if time_left(sampled(line(50, 0), 15 * DAY, 10, seed))] == []
