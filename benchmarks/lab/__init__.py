"""Real sites, real faults, and a score for what PulseAgent says about them. See docs/lab.md."""
