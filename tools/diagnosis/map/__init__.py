"""What runs here, under which names, and what calls what."""
