"""PulseAgent's public interface, which is `pulseagent.api`.

It imports nothing from `tools`, so it also loads in a project that has a package of that name.
"""
