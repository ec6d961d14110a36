"""What the team knows: Markdown notes in a folder, and the search that finds them."""
