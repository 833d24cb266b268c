"""Pages: their revisions, links and sharing."""
