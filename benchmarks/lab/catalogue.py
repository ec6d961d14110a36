"""The sites and their cases, by name."""

from benchmarks.lab import (
    faults_one,
    faults_one_last,
    faults_three,
    faults_three_later,
    faults_traced,
    faults_traced_last,
    faults_two,
    faults_two_last,
)
from benchmarks.lab.site_one import SiteOne
from benchmarks.lab.site_three import SiteThree
from benchmarks.lab.site_traced import TracedSite
from benchmarks.lab.site_two import SiteTwo

SITES = {"one": SiteOne, "two": SiteTwo, "three": SiteThree, "traced": TracedSite}
USUAL_SITES = ["one", "two", "three"]  # as many as two cores can carry at once
CASES = {
    "one": faults_one.CASES + faults_one_last.CASES,
    "two": faults_two.CASES + faults_two_last.CASES,
    "three": faults_three.CASES + faults_three_later.CASES,
    "traced": faults_traced.CASES + faults_traced_last.CASES + faults_two.CASES + faults_two_last.CASES,
}
