"""What the bot says, in no surface's own form: cards, Markdown, times and errors."""
