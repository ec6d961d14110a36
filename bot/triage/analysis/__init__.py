"""From a case to a report and a verdict. Nothing here writes to the store."""
