"""Settings, database, jobs, events, clock and errors."""
