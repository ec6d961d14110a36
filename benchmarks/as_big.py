"""Puts the walk that big sites get to the test on real faults, which were all recorded on small ones."""

from tools.diagnosis.observe import gather, sweep


def take_every_site_for_big() -> None:
    gather.WHOLE_SITE = sweep.WHOLE_SITE = 0
