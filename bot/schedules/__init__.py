"""What the config has the bot do at set times."""
