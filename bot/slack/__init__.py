"""Slack: turns what people do into work, and cards into messages."""
