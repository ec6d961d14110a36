"""How much of a document is read. Light to import, so that a surface can refuse a file before fetching it."""

MAX_FILE_MEGABYTES = 50
MAX_FILE_BYTES = MAX_FILE_MEGABYTES * 1024 * 1024

SHOWN_BYTES = 8000  # of a document's own words in one result
