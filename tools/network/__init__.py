"""Ping, traceroute, DNS and endpoint checks, and the rules on where they may go."""
