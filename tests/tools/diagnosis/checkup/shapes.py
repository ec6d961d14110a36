"""How series go, as functions of the seconds from now, which are negative."""

import math

MINUTE, HOUR, DAY = 60, 3600, 86_400


def line(now, pace, since=-math.inf, until=0):
    return lambda t: now + pace * (min(max(t, since), until) - until)


def saw(low, high, period, phase):
    """`phase` is how far up its tooth it is now."""
    return lambda t: low + (high - low) * ((t / period + phase) % 1)


def wave(middle, swing, phase):
    return lambda t: middle + swing * math.sin(2 * math.pi * (t / DAY + phase))


def warm_up(low, high, age, constant):
    return lambda t: high - (high - low) * math.exp(-max(0, t + age) / constant)


def step(low, high, at):
    return lambda t: high if t >= at else low


def both(first, second):
    return lambda t: first(t) + second(t)
