"""Reading uploads and runbooks: PDF, scans, text and logs."""
