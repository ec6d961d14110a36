"""The sites and their cases, by name."""

from benchmarks.lab import faults_one, faults_two
from benchmarks.lab.site_one import SiteOne
from benchmarks.lab.site_two import SiteTwo

SITES = {"one": SiteOne, "two": SiteTwo}
CASES = {"one": faults_one.CASES, "two": faults_two.CASES}
