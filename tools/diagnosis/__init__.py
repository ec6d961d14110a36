"""Names the likeliest culprit with no model: gather from every source, then rank."""
