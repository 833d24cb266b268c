"""Chat files of other apps, one module a format. No database here."""
