"""One file for each stage of the flow."""
